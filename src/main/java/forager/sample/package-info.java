/** Repeatable samples of packs and tables. */
@NullMarked
package forager.sample;

import org.jspecify.annotations.NullMarked;
