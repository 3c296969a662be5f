/** Makes a columnar copy of a cluster's table. */
@NullMarked
package forager.feature.optimize;

import org.jspecify.annotations.NullMarked;
