/** The screen for a Data Factory pipeline, and the dialog that makes one of a script. */
@NullMarked
package forager.ui.pipeline;

import org.jspecify.annotations.NullMarked;
