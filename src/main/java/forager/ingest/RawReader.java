package forager.ingest;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.pack.RawTable;
import forager.script.Dialect;
import forager.warehouse.Column;
import forager.warehouse.TableLoad;
import forager.warehouse.local.LocalSession;
import forager.workspace.Home;
import forager.workspace.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The one reader of raw files, for both warehouses: DuckDB validates them and writes their rows as Parquet. */
final class RawReader {
    /**
     * @param counts as in {@link TableLoad.Part}
     * @param brokenRows those among the rows set aside that needed the user's leave
     */
    record Outcome(List<Long> counts, long setAside, long brokenRows, List<String> notes) {}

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

    /** @param badRowsFile what the files of rows that are set aside are named after */
    Outcome read(Batch batch, Path parquet, Path badRowsFile) throws IOException {
        RawTable table = batch.table();
        boolean merged = batch.files().size() > 1 || table.key().isPresent();
        try (Scratch scratch = home.scratch();
                LocalSession engine = LocalSession.scratch(scratch, progress)) {
            List<Path> parts = new ArrayList<>();
            List<Outcome> outcomes = new ArrayList<>();
            for (SourceFile file : batch.files()) {
                Path part = merged ? scratch.file(parts.size() + ".parquet") : parquet;
                outcomes.add(read(
                        file,
                        part,
                        badRowsFile.resolveSibling(badRowsFile.getFileName()
                                + (parts.isEmpty() ? "" : "-" + (parts.size() + 1)) + ".csv")));
                parts.add(part);
            }
            requireNoCopies(batch, outcomes);
            List<String> notes = new ArrayList<>(outcomes.stream()
                    .flatMap(outcome -> outcome.notes().stream())
                    .toList());
            List<Long> counts = outcomes.get(0).counts();
            if (merged) {
                engine.writeParquet(merging(parts, table), parquet);
                counts = counts(engine, table, parquet);
                long repeats = outcomes.stream()
                                .mapToLong(outcome -> outcome.counts().get(0))
                                .sum()
                        - counts.get(0);
                table.key()
                        .filter(key -> repeats > 0)
                        .ifPresent(key -> notes.add("Passed over " + Quantities.count(repeats, "row") + " whose " + key
                                + " occurs again."));
            }
            table.reports()
                    .forEach((what, condition) ->
                            report(engine, batch, parquet, what, condition).ifPresent(notes::add));
            return new Outcome(
                    counts,
                    outcomes.stream().mapToLong(Outcome::setAside).sum(),
                    outcomes.stream().mapToLong(Outcome::brokenRows).sum(),
                    notes);
        }
    }

    /** Without a key, the same rows twice would count twice. Parts with no rows are often alike. */
    private void requireNoCopies(Batch batch, List<Outcome> outcomes) throws IOException {
        Map<String, SourceFile> digests = new HashMap<>();
        for (int i = 0; i < outcomes.size() && batch.table().key().isEmpty(); i++) {
            List<Long> counts = outcomes.get(i).counts();
            if (counts.get(0) > 0
                    && outcomes.stream()
                                    .filter(other -> other.counts().equals(counts))
                                    .count()
                            > 1) {
                SourceFile file = batch.files().get(i);
                SourceFile same = digests.put(file.digest(progress), file);
                if (same != null) {
                    throw new Failure(same.name() + " and " + file.name()
                            + " have the same rows. Move one of them out of the folder.");
                }
            }
        }
    }

    /** Which of two rows with one key is kept does not depend on the files' names or order. */
    private static String merging(List<Path> parts, RawTable table) {
        String order = Stream.concat(
                        table.prefer().stream(), table.columns().stream().map(Column::name))
                .distinct()
                .map(name -> LOCAL.name(name) + " DESC NULLS LAST")
                .collect(joining(", "));
        return "FROM read_parquet(["
                + parts.stream().map(LocalSession::fileToRead).collect(joining(", ")) + "], hive_partitioning = false)"
                + table.key()
                        .map(key -> " QUALIFY row_number() OVER (PARTITION BY " + LOCAL.name(key) + " ORDER BY " + order
                                + ") = 1")
                        .orElse("");
    }

    private static Optional<String> report(
            LocalSession engine, Batch batch, Path parquet, String what, String condition) {
        String typed = batch.table().columns().stream()
                .map(column ->
                        LOCAL.name(column.name()) + "::" + column.typeOn(LOCAL) + " AS " + LOCAL.name(column.name()))
                .collect(joining(", "));
        long rows = engine.row("SELECT count(*) FROM (SELECT " + typed
                        + batch.partition().asColumns(LOCAL) + " FROM " + LocalSession.parquet(parquet) + ") WHERE "
                        + condition)
                .count(0);
        return Optional.of(batch.name() + " has " + Quantities.count(rows, "row") + " " + what + ".")
                .filter(note -> rows > 0);
    }

    private Outcome read(SourceFile source, Path parquet, Path badRowsFile) throws IOException {
        try (Scratch scratch = home.scratch()) {
            Path file = source.plain(scratch, progress);
            try {
                return source.isParquet()
                        ? convert(source, file, scratch, parquet, badRowsFile)
                        : TextFiles.read(
                                TextFiles.inUtf8(file, options.encoding(), scratch, progress),
                                scratch,
                                progress,
                                text -> convert(source, text, scratch, parquet, badRowsFile));
            } catch (Failure e) {
                throw new Failure(
                        "In " + source.name() + ", " + inPlainWords(e.getMessage()) + " Nothing was loaded.", e);
            }
        }
    }

    private Outcome convert(SourceFile source, Path file, Scratch scratch, Path parquet, Path badRowsFile)
            throws IOException {
        RawTable table = source.table();
        try (LocalSession engine = LocalSession.scratch(scratch, progress)) {
            RawRows rows = source.isParquet()
                    ? RawRows.ofParquet(file, table, engine)
                    : RawRows.ofText(TextStart.of(file, scratch, progress), table, options, engine, scratch);
            engine.writeParquet(query(rows, table), parquet, target == Dialect.HIVE);
            List<Long> counts = counts(engine, table, parquet);
            BadRows bad = new BadRows(engine, table.key());
            bad.check(options.setBadRowsAside(), counts.get(0));
            List<String> notes =
                    new ArrayList<>(LoadReport.surplus(source.name(), Headers.surplus(rows.fields(), table)).stream()
                            .toList());
            if (bad.count() > 0) {
                bad.saveTo(badRowsFile);
                notes.add("Set aside " + Quantities.count(bad.count(), bad.broken() > 0 ? "bad row" : "row") + " of "
                        + source.name()
                        + (bad.broken() > 0
                                ? ""
                                : ", for having no " + table.key().orElseThrow() + ",") + " in " + badRowsFile);
            }
            return new Outcome(counts, bad.count(), bad.broken(), notes);
        }
    }

    private static List<Long> counts(LocalSession engine, RawTable table, Path parquet) {
        return engine.row("SELECT " + TableLoad.counting(table.columns(), LOCAL) + " FROM "
                        + LocalSession.parquet(parquet))
                .counts();
    }

    private String query(RawRows rows, RawTable table) {
        List<Column> stored = storedColumns(table, target);
        String values = IntStream.range(0, stored.size())
                .mapToObj(i -> (rows.fields().contains(stored.get(i).name())
                                ? checked(table.columns().get(i))
                                : "NULL::" + stored.get(i).typeOn(LOCAL))
                        + " AS " + LOCAL.name(stored.get(i).name()))
                .collect(joining(", "));
        return "FROM (SELECT " + values + " FROM " + rows.relation() + ") WHERE "
                + stored.stream()
                        .map(column -> LOCAL.name(column.name()) + " IS NOT NULL")
                        .collect(joining(" OR "));
    }

    /** Refuses what DuckDB can parse but nobody meant: fractions of a count, infinities, the year 13. */
    private String checked(Column column) {
        String name = LOCAL.name(column.name());
        String unless = "CASE WHEN %s THEN error(" + LOCAL.text(column.name() + " cannot be ") + " || %s) ELSE %s END";
        return switch (column.kind()) {
            case INTEGER ->
                unless.formatted(
                        name + " <> trunc(" + name + ") OR " + name + " NOT BETWEEN "
                                + (column.type().equals("int")
                                        ? "-2147483648 AND 2147483647"
                                        : "-9223372036854775808 AND 9223372036854775807"),
                        name + "::DOUBLE",
                        name + "::" + column.type());
            case DOUBLE -> unless.formatted("NOT isfinite(" + name + ")", name, name);
            case TIMESTAMP ->
                unless.formatted(
                        name + " NOT BETWEEN '1000-01-01' AND '9999-12-31 23:59:59.999999'",
                        name,
                        target == Dialect.HIVE ? name + "::VARCHAR" : name);
            // Looking at the ends is many times faster than trimming.
            default ->
                "CASE WHEN %2$s THEN nullif(trim(%1$s, e' \\t' || chr(160)), '') WHEN %1$s <> '' THEN %1$s END"
                        .formatted(
                                name,
                                Stream.of("' '", "chr(9)", "chr(160)")
                                        .map(blank -> "prefix(%1$s, %2$s) OR suffix(%1$s, %2$s)".formatted(name, blank))
                                        .collect(joining(" OR ")));
        };
    }

    private static String inPlainWords(String message) {
        Matcher refused = REFUSED_VALUE.matcher(message);
        return refused.find() ? refused.group(1) + ". Mend the file." : TextFiles.inPlainWords(message);
    }
}
