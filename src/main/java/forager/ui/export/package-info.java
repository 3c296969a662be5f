/** Saving a table or a result: to a file, to Blob Storage or to Local. */
@NullMarked
package forager.ui.export;

import org.jspecify.annotations.NullMarked;
