/** A table's profile and summaries. */
@NullMarked
package forager.ui.profile;

import org.jspecify.annotations.NullMarked;
