/** What the screens share. */
@NullMarked
package forager.ui.common;

import org.jspecify.annotations.NullMarked;
