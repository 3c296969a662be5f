/** Uploading files to Blob Storage. */
@NullMarked
package forager.ui.upload;

import org.jspecify.annotations.NullMarked;
