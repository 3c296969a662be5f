/** Add data: files become a pack's tables, or one plain table. */
@NullMarked
package forager.ui.adding;

import org.jspecify.annotations.NullMarked;
