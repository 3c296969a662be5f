/** Draws a dashboard's tiles, for the window and for files, and says where each mark lies. */
@NullMarked
package forager.present.tile;

import org.jspecify.annotations.NullMarked;
