/** HiveServer2, through hive-jdbc. */
@NullMarked
package forager.engine.hive;

import org.jspecify.annotations.NullMarked;
