/** Azure Blob Storage as an object store. */
@NullMarked
package forager.store.azure;

import org.jspecify.annotations.NullMarked;
