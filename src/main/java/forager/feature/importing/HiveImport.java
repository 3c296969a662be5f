package forager.feature.importing;

import static forager.engine.Dialects.DUCKDB;
import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.NewRows;
import forager.engine.Partition;
import forager.engine.Partitioning;
import forager.engine.Table;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Gives a cluster an import's rows in a staged table, from which it writes the real one. Times and decimals travel as
 * text and are cast there: Hive 3 cannot read DuckDB's, and Hive 4 would pass times through its time zone.
 *
 * @param wallClockType the cluster's type for timestamps
 */
record HiveImport(ImportPlan plan, Optional<Partitioning> partitions, String wallClockType) {
    HiveImport {
        partitions.ifPresent(Partitioning::requireFitForHive);
    }

    private static boolean travelsAsText(DataType.Scalar type) {
        return type.kind().isTime() || type.kind() == Column.Kind.DECIMAL;
    }

    private static DataType travelling(Column column) {
        return column.dataType().withScalars(scalar -> travelsAsText(scalar) ? new DataType.Scalar("string") : scalar);
    }

    /** Hive cannot cast inside a nested value, so what travels as text there stays text. */
    List<Column> columns() {
        return plan.columns().stream()
                .map(column -> column.kind() == Column.Kind.NESTED
                        ? new Column(column.name(), travelling(column).canonical())
                        : column.kind() == Column.Kind.TIMESTAMP ? new Column(column.name(), wallClockType) : column)
                .toList();
    }

    /** @param counts as in {@link NewRows} */
    List<String> notes(List<Long> counts, SqlDialect dialect) {
        List<String> notes = new ArrayList<>(plan.columns().stream()
                .filter(column -> !columns().contains(column)
                        && (column.kind() == Column.Kind.NESTED || wallClockType.equals("string")))
                .map(column -> "On the cluster, the times and decimals inside " + column.name() + " are text.")
                .toList());
        Column last = plan.columns().get(plan.columns().size() - 1);
        if (plan.partitioned()
                && dialect.has(SqlDialect.Trait.NAMED_NULL_PARTITIONS)
                && last.kind() == Column.Kind.TEXT
                && counts.get(counts.size() - 1) < counts.get(0)) {
            notes.add("Where " + last.name() + " has no value, Hive's queries give " + Partition.DEFAULT_NAME + ".");
        }
        return notes;
    }

    /** The Parquet file's, which are numbered. */
    List<Column> stagedColumns() {
        return IntStream.range(0, plan.columns().size())
                .mapToObj(i ->
                        new Column("c" + i, travelling(plan.columns().get(i)).canonical()))
                .toList();
    }

    void writeParquet(ScratchDb db, String rows, Path file) {
        List<Column> columns = plan.columns();
        String query = IntStream.range(0, columns.size())
                .mapToObj(
                        i -> checked(columns.get(i)) + "::" + DUCKDB.typeName(travelling(columns.get(i))) + " AS c" + i)
                .collect(joining(", ", "SELECT ", " FROM " + rows));
        try {
            db.writeParquet(query, file);
        } catch (Failure e) {
            columns.forEach(column -> e.withOption(advice(column), "--type " + column.name() + "=string"));
            throw e;
        }
    }

    private static String advice(Column column) {
        return "Import " + column.name() + " as text";
    }

    /** Hive makes NULL of a time outside the years 1 to 9999, or drops its BC. */
    private static String checked(Column column) {
        String name = DUCKDB.quoteIdentifier(column.name());
        if (!column.kind().isTime()) {
            return name;
        }
        String message = DUCKDB.quoteLiteral("The column " + column.name() + " has ") + " || " + name + " || "
                + DUCKDB.quoteLiteral(", and Hive holds only the years 1 to 9999. " + advice(column) + ".");
        return "CASE WHEN %1$s < DATE '0001-01-01' OR %1$s >= DATE '10000-01-01' THEN %2$s ELSE %1$s END"
                .formatted(name, DuckDbSql.refusal(message));
    }

    NewRows rowsFrom(TableName staged, List<Long> counts, SqlDialect dialect) {
        List<Column> columns = columns();
        StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM ");
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            String value = column.kind() == Column.Kind.NESTED ? "c" + i : "cast(c" + i + " AS " + column.type() + ")";
            select.add(value + " AS " + HIVE.quoteIdentifier(column.name()));
        }
        Table.Scan scan = new Table.Scan(staged, Optional.empty(), Table.Scan.hasNested(columns));
        Column key = stagedColumns().get(columns.size() - 1);
        List<String> batches = partitions
                .map(by -> new Partitioning(key, by.values()).batches(dialect))
                .orElse(List.of("true"));
        return NewRows.counted(
                columns,
                plan.keys(),
                batches.stream()
                        .map(batch -> select + scan.where(dialect, batch))
                        .toList(),
                counts);
    }
}
