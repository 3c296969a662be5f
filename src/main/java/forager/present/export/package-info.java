/** Rows out: as text, and as files. */
@NullMarked
package forager.present.export;

import org.jspecify.annotations.NullMarked;
