/** Loading a folder of raw files. */
@NullMarked
package forager.ui.load;

import org.jspecify.annotations.NullMarked;
