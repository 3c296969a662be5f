/** What both front ends start from: the saved connections, and the work wired to them. */
@NullMarked
package forager.app;

import org.jspecify.annotations.NullMarked;
