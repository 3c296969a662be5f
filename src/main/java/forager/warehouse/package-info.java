/** One interface to Hive and to Local: sessions, results, the catalog, and safe writes. */
@NullMarked
package forager.warehouse;

import org.jspecify.annotations.NullMarked;
