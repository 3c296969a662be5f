/** What the app keeps on this machine: its folder, settings and secrets. */
@NullMarked
package forager.workspace;

import org.jspecify.annotations.NullMarked;
