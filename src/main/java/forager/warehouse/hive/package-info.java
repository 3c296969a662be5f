/** HiveServer2, through hive-jdbc. */
@NullMarked
package forager.warehouse.hive;

import org.jspecify.annotations.NullMarked;
