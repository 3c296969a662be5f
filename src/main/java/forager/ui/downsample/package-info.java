/** Drawing a sample. */
@NullMarked
package forager.ui.downsample;

import org.jspecify.annotations.NullMarked;
