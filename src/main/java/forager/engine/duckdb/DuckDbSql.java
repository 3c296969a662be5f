package forager.engine.duckdb;

import static forager.engine.Dialects.DUCKDB;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.engine.Partition;
import java.nio.file.Path;
import java.util.List;

/** Pieces of DuckDB's SQL for files on this computer. */
public final class DuckDbSql {
    static final String REFUSAL = "Forager refuses: ";

    private DuckDbSql() {}

    /** Names exactly this file to read_csv or read_parquet, which take patterns. */
    public static String fileToRead(Path file) {
        return DUCKDB.quoteLiteral(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
    }

    public static String parquet(Path file) {
        return "read_parquet(" + fileToRead(file) + ", hive_partitioning = false)";
    }

    public static String parquet(List<Path> files) {
        return files.stream()
                .map(DuckDbSql::fileToRead)
                .collect(joining(", ", "read_parquet([", "], hive_partitioning = false)"));
    }

    /** A select list that gives each column its type. */
    public static String casts(List<Column> columns) {
        return columns.stream()
                .map(column ->
                        "%1$s::%2$s AS %1$s".formatted(DUCKDB.quoteIdentifier(column.name()), DUCKDB.typeOf(column)))
                .collect(joining(", "));
    }

    /** The statement that writes a query's rows to a file. */
    public static String copy(String query, Path file, String options) {
        return "COPY (" + query + ") TO "
                + DUCKDB.quoteLiteral(file.toAbsolutePath().toString()) + " (" + options + ", USE_TMP_FILE false)";
    }

    /** For a scan of several files, one for each of these partitions: the end of a select list that gives each row its file's values. */
    public static String partitionOfFile(List<Partition> partitions) {
        StringBuilder select = new StringBuilder();
        for (int i = 0; i < partitions.get(0).values().size(); i++) {
            int key = i;
            Column column = partitions.get(0).values().get(key).column();
            String values = partitions.stream()
                    .map(each -> DUCKDB.quoteLiteral(
                            requireNonNull(each.values().get(key).text())))
                    .collect(joining(", "));
            select.append(", ([%s]::%s[])[file_index::BIGINT + 1] AS %s"
                    .formatted(values, DUCKDB.typeOf(column), DUCKDB.quoteIdentifier(column.name())));
        }
        return select.toString();
    }

    /** An expression that stops its query with a Failure. Its message, also an expression, reaches the user as it is. */
    public static String refusal(String message) {
        return "error('" + REFUSAL + "' || " + message + ")";
    }
}
