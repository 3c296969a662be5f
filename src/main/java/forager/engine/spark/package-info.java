/** Spark SQL, through its Thrift server or Kyuubi. */
@NullMarked
package forager.engine.spark;

import org.jspecify.annotations.NullMarked;
