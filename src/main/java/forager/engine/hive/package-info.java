/** What is particular to Apache Hive: its catalog, its errors, and how tables are written. */
@NullMarked
package forager.engine.hive;

import org.jspecify.annotations.NullMarked;
