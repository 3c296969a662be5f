/** Training models, and their reports. */
@NullMarked
package forager.ui.learn;

import org.jspecify.annotations.NullMarked;
