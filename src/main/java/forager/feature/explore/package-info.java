/** Running explorations. */
@NullMarked
package forager.feature.explore;

import org.jspecify.annotations.NullMarked;
