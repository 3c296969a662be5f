/** What Hive and Spark share: tables in a Hive metastore, changed all or nothing without transactions. */
@NullMarked
package forager.engine.metastore;

import org.jspecify.annotations.NullMarked;
