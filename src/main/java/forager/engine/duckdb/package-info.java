/** The Local warehouse, and the scratch engine that reads and writes files: both are DuckDB. */
@NullMarked
package forager.engine.duckdb;

import org.jspecify.annotations.NullMarked;
