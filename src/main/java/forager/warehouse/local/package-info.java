/** The Local warehouse, and the scratch engine that reads and writes files: both are DuckDB. */
@NullMarked
package forager.warehouse.local;

import org.jspecify.annotations.NullMarked;
