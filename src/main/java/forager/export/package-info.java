/** Rows out: as text, and as files. */
@NullMarked
package forager.export;

import org.jspecify.annotations.NullMarked;
