/** Cleaning and summing up a table one step at a time, with no SQL typed. */
@NullMarked
package forager.feature.steps;

import org.jspecify.annotations.NullMarked;
