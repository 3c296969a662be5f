/** A pack's overview, and single explorations. */
@NullMarked
package forager.ui.explore;

import org.jspecify.annotations.NullMarked;
