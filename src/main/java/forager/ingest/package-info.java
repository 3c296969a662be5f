/** Raw files into a pack's tables. */
@NullMarked
package forager.ingest;

import org.jspecify.annotations.NullMarked;
