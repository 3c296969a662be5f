package forager.ingest;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.job.Progress;
import forager.pack.RawTable;
import forager.script.Dialect;
import forager.warehouse.Column;
import forager.warehouse.Row;
import forager.warehouse.TableLoad;
import forager.warehouse.local.LocalSession;
import forager.workspace.Home;
import forager.workspace.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The one reader of raw files, for both warehouses: DuckDB validates a file and writes its rows as Parquet. */
final class RawReader {
    /** @param counts as in {@link TableLoad.Part} */
    record Outcome(List<Long> counts, long setAside, List<String> surplusColumns) {}

    private static final Pattern REFUSED_VALUE = Pattern.compile("Invalid Input Error: (\\w+ cannot be .*)");

    private final Home home;
    private final Dialect target;
    private final ReadOptions options;
    private final Progress progress;

    RawReader(Home home, Dialect target, ReadOptions options, Progress progress) {
        this.home = home;
        this.target = target;
        this.options = options;
        this.progress = progress;
    }

    /**
     * On Hive, times are text, as in the walkthrough's own tables: Hive 3 cannot read DuckDB's Parquet timestamps, and
     * Hive's date functions take text as it is.
     */
    static List<Column> storedColumns(RawTable table, Dialect dialect) {
        return table.columns().stream()
                .map(column -> dialect == Dialect.HIVE && column.kind() == Column.Kind.TIMESTAMP
                        ? new Column(column.name(), "string")
                        : column)
                .toList();
    }

    Outcome read(SourceFile source, Path parquet, Path badRowsFile) throws IOException {
        try (Scratch scratch = home.scratch()) {
            Path file = source.plain(scratch, progress);
            try {
                return TextFiles.read(
                        TextFiles.inUtf8(file, options.encoding(), scratch, progress),
                        scratch,
                        progress,
                        text -> convert(text, source.table(), scratch, parquet, badRowsFile));
            } catch (Failure e) {
                throw new Failure(
                        "In " + source.name() + ", " + inPlainWords(e.getMessage()) + " Nothing was loaded.", e);
            }
        }
    }

    private Outcome convert(Path file, RawTable table, Scratch scratch, Path parquet, Path badRowsFile)
            throws IOException {
        try (LocalSession engine = LocalSession.scratch(scratch, progress)) {
            List<Column> columns = table.columns();
            CsvLayout layout = CsvLayout.of(file, table, options.encoding(), engine, scratch);
            engine.writeParquet(
                    query(layout, table, new Spellings(engine, layout, columns).options(options.dateOrder())), parquet);
            Row counts = engine.query(
                            "SELECT " + TableLoad.counting(columns, LOCAL) + " FROM " + LocalSession.parquet(parquet))
                    .rows()
                    .get(0);
            BadRows bad = new BadRows(engine);
            bad.check(options.setBadRowsAside(), counts.count(0));
            if (bad.count() > 0) {
                bad.saveTo(badRowsFile);
            }
            return new Outcome(
                    IntStream.rangeClosed(0, columns.size())
                            .mapToObj(counts::count)
                            .toList(),
                    bad.count(),
                    CsvLayout.surplus(layout.fields(), table));
        }
    }

    private String query(CsvLayout layout, RawTable table, String spellings) {
        List<Column> columns = table.columns();
        // An empty field then fails to convert, and its row is rejected with its line.
        String required = table.required().isEmpty()
                ? ""
                : table.required().stream().map(LOCAL::text).collect(joining(", ", "force_not_null = [", "], "));
        Map<String, String> types = new HashMap<>();
        // DuckDB would round 1.5 into an integer column.
        columns.forEach(column -> types.put(
                column.name(), column.kind() == Column.Kind.INTEGER ? "DECIMAL(28,9)" : column.typeOn(LOCAL)));
        return "FROM (SELECT " + columns.stream().map(this::checked).collect(joining(", ")) + " FROM "
                + layout.read(types, spellings + required + BadRows.OPTIONS) + ") WHERE "
                + columns.stream()
                        .map(column -> LOCAL.name(column.name()) + " IS NOT NULL")
                        .collect(joining(" OR "));
    }

    /** Refuses what DuckDB can parse but nobody meant: fractions of a count, infinities, the year 13. */
    private String checked(Column column) {
        String name = LOCAL.name(column.name());
        String unless = "CASE WHEN %s THEN error(" + LOCAL.text(column.name() + " cannot be ") + " || %s) ELSE %s END";
        String value = switch (column.kind()) {
            case INTEGER ->
                unless.formatted(name + " <> trunc(" + name + ")", name + "::DOUBLE", name + "::" + column.type());
            case DOUBLE -> unless.formatted("NOT isfinite(" + name + ")", name, name);
            case TIMESTAMP ->
                unless.formatted(
                        name + " NOT BETWEEN '1000-01-01' AND '9999-12-31 23:59:59.999999'",
                        name,
                        target == Dialect.HIVE ? name + "::VARCHAR" : name);
            default -> "nullif(trim(" + name + ", e' \\t' || chr(160)), '')";
        };
        return value + " AS " + name;
    }

    private static String inPlainWords(String message) {
        Matcher refused = REFUSED_VALUE.matcher(message);
        if (refused.find()) {
            return refused.group(1) + ". Mend the file.";
        }
        return TextFiles.inPlainWords(message);
    }
}
