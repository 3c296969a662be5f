/** Columns, types and rows, the same from every engine. */
@NullMarked
package forager.core.data;

import org.jspecify.annotations.NullMarked;
