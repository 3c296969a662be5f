/** The entry point. */
@NullMarked
package forager;

import org.jspecify.annotations.NullMarked;
