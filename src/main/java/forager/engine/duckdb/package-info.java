/** DuckDB, twice: the Local warehouse, and {@code ScratchDb}, which features use for their own work. */
@NullMarked
package forager.engine.duckdb;

import org.jspecify.annotations.NullMarked;
