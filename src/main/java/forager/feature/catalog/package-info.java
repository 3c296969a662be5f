/** Finding tables and columns by name, and writing SQL for them. */
@NullMarked
package forager.feature.catalog;

import org.jspecify.annotations.NullMarked;
