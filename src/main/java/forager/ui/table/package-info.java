/** A table's tab. */
@NullMarked
package forager.ui.table;

import org.jspecify.annotations.NullMarked;
