/** The list of jobs at the foot of the window. */
@NullMarked
package forager.ui.jobs;

import org.jspecify.annotations.NullMarked;
