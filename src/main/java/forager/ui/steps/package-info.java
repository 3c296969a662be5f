/** Stacking steps on a table. */
@NullMarked
package forager.ui.steps;

import org.jspecify.annotations.NullMarked;
