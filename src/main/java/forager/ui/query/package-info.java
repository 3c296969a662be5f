/** A tab for SQL that the user writes. */
@NullMarked
package forager.ui.query;

import org.jspecify.annotations.NullMarked;
