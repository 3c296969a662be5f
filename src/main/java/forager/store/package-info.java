/** Azure Blob Storage: accounts, blobs, and transfers that resume. */
@NullMarked
package forager.store;

import org.jspecify.annotations.NullMarked;
