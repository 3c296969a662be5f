/** Makes a columnar copy of a cluster's table. */
@NullMarked
package forager.optimize;

import org.jspecify.annotations.NullMarked;
