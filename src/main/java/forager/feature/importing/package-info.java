/** The user's own files, of any shape, into a table. */
@NullMarked
package forager.feature.importing;

import org.jspecify.annotations.NullMarked;
