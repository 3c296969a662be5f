/** What both front ends start from: the saved connections, and the work wired to them. */
@NullMarked
package forager.workbench;

import org.jspecify.annotations.NullMarked;
