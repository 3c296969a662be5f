package forager.ingest;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.pack.RawTable;
import forager.warehouse.Column;
import forager.warehouse.Row;
import forager.warehouse.local.LocalSession;
import forager.workspace.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One raw file as a relation whose columns have the table's names. Its broken rows are not in it, but in DuckDB's table of
 * rejects once it has been read.
 *
 * @param fields the file's columns, as {@link Headers} names them
 */
record RawRows(String relation, List<String> fields) {
    /** DuckDB would round 1.5 into an integer column, so those are read with their fraction. A double is much faster, where it is exact. */
    private static String readAs(Column column) {
        return switch (column.type()) {
            case "int" -> "DOUBLE";
            case "bigint" -> "DECIMAL(28,9)";
            default -> column.typeOn(LOCAL);
        };
    }

    static RawRows ofText(TextStart start, RawTable table, ReadOptions options, LocalSession engine, Scratch scratch)
            throws IOException {
        CsvLayout layout = CsvLayout.of(start, table, options.encoding(), engine, scratch);
        List<Column> columns = table.columns().stream()
                .filter(column -> layout.fields().contains(column.name()))
                .toList();
        // An empty field then fails to convert, and its row is rejected with its line.
        String neverEmpty = table.neverEmpty().stream()
                .filter(layout.fields()::contains)
                .map(LOCAL::text)
                .collect(joining(", "));
        return new RawRows(
                layout.read(
                        columns.stream().collect(Collectors.toMap(Column::name, RawRows::readAs)),
                        new Spellings(engine, layout, columns).options(options.dateOrder())
                                + (neverEmpty.isEmpty() ? "" : "force_not_null = [" + neverEmpty + "], ")
                                + BadRows.OPTIONS),
                layout.fields());
    }

    /** Its types may be others than the table's. A row's number stands for its line. */
    static RawRows ofParquet(Path file, RawTable table, LocalSession engine) {
        engine.execute("SET TimeZone = 'UTC'");
        List<Row> described =
                engine.query("DESCRIBE FROM " + LocalSession.parquet(file)).rows();
        List<String> fields =
                Headers.fields(described.stream().map(column -> column.text(0)).toList(), table, "the list of columns");
        String rows = "read_parquet(" + LocalSession.fileToRead(file)
                + ", hive_partitioning = false, file_row_number = true)";
        List<String> values = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        for (Column column : table.columns().stream()
                .filter(each -> fields.contains(each.name()))
                .toList()) {
            Row own = described.get(fields.indexOf(column.name()));
            String given = given(new Column(own.text(0), own.text(1)), table);
            String value = column.kind() == Column.Kind.TEXT
                    ? "(" + given + ")::VARCHAR"
                    : "try_cast(" + given + " AS " + readAs(column) + ")";
            values.add(value + " AS " + LOCAL.name(column.name()));
            faults.add(" WHEN %s IS NULL AND %s THEN {'name': %s, 'text': coalesce((%s)::VARCHAR, '')}"
                    .formatted(
                            value,
                            table.neverEmpty().contains(column.name()) ? "true" : given + " IS NOT NULL",
                            LOCAL.text(column.name()),
                            given));
        }
        String fault = "CASE" + String.join("", faults) + " END";
        BadRows.record(
                engine,
                "SELECT file_row_number + 1 AS line, " + fault + " AS fault, to_json(whole)::VARCHAR AS text FROM "
                        + rows + " whole WHERE " + fault + " IS NOT NULL");
        return new RawRows(
                "(SELECT " + String.join(", ", values) + " FROM " + rows + " WHERE " + fault + " IS NULL)", fields);
    }

    /** Pandas keeps whole numbers with gaps as doubles, and the gaps as NaN. */
    private static String given(Column column, RawTable table) {
        String name = LOCAL.name(column.name());
        return switch (column.kind()) {
            case DOUBLE, FLOAT -> "CASE WHEN NOT isnan(" + name + ") THEN " + name + " END";
            case TEXT ->
                "CASE WHEN trim(" + name + "::VARCHAR) NOT IN ("
                        + Stream.concat(Stream.of(""), table.missing().stream())
                                .map(LOCAL::text)
                                .collect(joining(", ")) + ") THEN " + name + " END";
            default -> name;
        };
    }
}
