/** Azure Blob Storage: accounts, blobs, and transfers that resume. */
@NullMarked
package forager.storage;

import org.jspecify.annotations.NullMarked;
