/** The user's own files, of any shape, into a table. */
@NullMarked
package forager.importing;

import org.jspecify.annotations.NullMarked;
