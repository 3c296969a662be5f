/** Counts a table by many dimensions in one scan, keeps the counts, and answers questions from them. */
@NullMarked
package forager.feature.cube;

import org.jspecify.annotations.NullMarked;
