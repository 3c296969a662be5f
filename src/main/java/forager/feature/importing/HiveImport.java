package forager.feature.importing;

import static forager.core.sql.SqlDialect.HIVE;
import static forager.core.sql.SqlDialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.engine.Partitioning;
import forager.engine.Replacement;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.TableWriter;
import forager.engine.WritePermit;
import forager.engine.duckdb.DuckDbSession;
import forager.engine.hive.ExternalTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives Hive an import's rows as Parquet in Blob Storage, from which it writes the table. Times and decimals travel as
 * text and are cast there: Hive 3 cannot read DuckDB's, and Hive 4 would pass times through its time zone.
 */
record HiveImport(ImportPlan plan, Optional<Partitioning> partitions) {
    HiveImport {
        partitions.ifPresent(Partitioning::requireFitForHive);
    }

    private static boolean travelsAsText(DataType.Scalar type) {
        return type.kind().isTime() || type.kind() == Column.Kind.DECIMAL;
    }

    private static DataType travelling(Column column) {
        return DataType.parse(column.type())
                .withScalars(scalar -> travelsAsText(scalar) ? new DataType.Scalar("string") : scalar);
    }

    /** Hive cannot cast inside a nested value, so what travels as text there stays text. */
    List<Column> columns() {
        return plan.columns().stream()
                .map(column -> column.kind() == Column.Kind.NESTED
                        ? new Column(column.name(), travelling(column).on(HIVE))
                        : column)
                .toList();
    }

    /** @param counts as in {@link Replacement} */
    Stream<String> notes(List<Long> counts) {
        Column last = plan.columns().get(plan.columns().size() - 1);
        boolean unnamed =
                plan.partitioned() && last.kind() == Column.Kind.TEXT && counts.get(counts.size() - 1) < counts.get(0);
        return Stream.concat(
                plan.columns().stream()
                        .filter(column -> !columns().contains(column))
                        .map(column -> "On Hive, the times and decimals inside " + column.name() + " are text."),
                Stream.of("Where " + last.name() + " has no value, Hive's queries give " + Partition.DEFAULT_NAME + ".")
                        .filter(note -> unnamed));
    }

    /** The query for the Parquet file, whose columns are numbered. */
    String parquetQuery(String rows) {
        List<Column> columns = plan.columns();
        return IntStream.range(0, columns.size())
                .mapToObj(i -> checked(columns.get(i)) + "::"
                        + travelling(columns.get(i)).on(LOCAL) + " AS c" + i)
                .collect(joining(", ", "SELECT ", " FROM " + rows));
    }

    /** Hive makes NULL of a time outside the years 1 to 9999, or drops its BC. */
    private static String checked(Column column) {
        String name = LOCAL.quoteIdentifier(column.name());
        if (!column.kind().isTime()) {
            return name;
        }
        String message = LOCAL.quoteLiteral("The column " + column.name() + " has ") + " || " + name + " || "
                + LOCAL.quoteLiteral(", and Hive holds only the years 1 to 9999. Import it as text (--type "
                        + column.name() + "=string).");
        return "CASE WHEN %1$s < DATE '0001-01-01' OR %1$s >= DATE '10000-01-01' THEN %2$s ELSE %1$s END"
                .formatted(name, DuckDbSession.refusal(message));
    }

    void write(
            Session session,
            String address,
            WritePermit permit,
            List<Long> counts,
            TableOwnership ownership,
            Progress progress) {
        List<Column> columns = columns();
        String database = permit.name().database();
        TableName stagedName = new TableName(
                session.catalog().databases().contains(database) ? database : "default",
                "forager_" + TableWriter.newLoadId());
        String staged = HIVE.quoteIdentifier(stagedName);
        Table.Scan scan = new Table.Scan(stagedName, Optional.empty(), Table.Scan.hasNested(columns));
        List<Column> stagedColumns = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (Column column : columns) {
            String name = "c" + values.size();
            stagedColumns.add(new Column(name, travelling(column).on(HIVE)));
            values.add((column.kind() == Column.Kind.NESTED ? name : "cast(" + name + " AS " + column.type() + ")")
                    + " AS " + HIVE.quoteIdentifier(column.name()));
        }

        try {
            session.execute("CREATE TEMPORARY EXTERNAL TABLE " + staged + " " + Column.declarations(stagedColumns, HIVE)
                    + " STORED AS PARQUET" + ExternalTables.at(address, Map.of()));
            List<String> queries = partitions
                    .map(by -> new Partitioning(stagedColumns.get(columns.size() - 1), by.values()).batches(HIVE))
                    .orElse(List.of("true"))
                    .stream()
                    .map(batch -> "SELECT " + String.join(", ", values) + " FROM " + scan.where(HIVE, batch))
                    .toList();
            session.writer()
                    .replaceTable(Replacement.counted(
                            permit, columns, plan.partitioned(), Replacement.Format.ORC, queries, counts, ownership));
        } finally {
            progress.cleanUp("a temporary table", () -> session.execute("DROP TABLE IF EXISTS " + staged));
        }
    }
}
