/** Running explorations. */
@NullMarked
package forager.explore;

import org.jspecify.annotations.NullMarked;
