/** Explore: proposes a dashboard for a table, answers its tiles from a cube, and saves it. */
@NullMarked
package forager.feature.dashboard;

import org.jspecify.annotations.NullMarked;
