/** One interface to Hive and to Local: sessions, results, the catalog, and safe writes. */
@NullMarked
package forager.engine;

import org.jspecify.annotations.NullMarked;
