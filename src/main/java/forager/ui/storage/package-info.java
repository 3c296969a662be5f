/** Browsing Blob Storage. */
@NullMarked
package forager.ui.storage;

import org.jspecify.annotations.NullMarked;
