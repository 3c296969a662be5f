/** Rows in a grid: scrolled, sorted, filtered, copied and opened. */
@NullMarked
package forager.ui.grid;

import org.jspecify.annotations.NullMarked;
