/** The screen for Python transforms. */
@NullMarked
package forager.ui.transform;

import org.jspecify.annotations.NullMarked;
