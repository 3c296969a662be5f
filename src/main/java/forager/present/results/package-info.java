/** Results held outside the heap, to be scrolled, sorted, filtered and copied. */
@NullMarked
package forager.present.results;

import org.jspecify.annotations.NullMarked;
