/** The Explore screen. */
@NullMarked
package forager.ui.dashboard;

import org.jspecify.annotations.NullMarked;
