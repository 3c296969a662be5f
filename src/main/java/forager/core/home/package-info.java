/** What the app keeps on this machine: its folder, settings and secrets. */
@NullMarked
package forager.core.home;

import org.jspecify.annotations.NullMarked;
