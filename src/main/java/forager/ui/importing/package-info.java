/** Importing the user's own files. */
@NullMarked
package forager.ui.importing;

import org.jspecify.annotations.NullMarked;
