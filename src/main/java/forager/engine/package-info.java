/** What every engine offers: a warehouse with a dialect and capabilities, sessions, a catalog, a writer and typed errors. */
@NullMarked
package forager.engine;

import org.jspecify.annotations.NullMarked;
