/** Cleaning and summarising a table in steps. */
@NullMarked
package forager.ui.steps;

import org.jspecify.annotations.NullMarked;
