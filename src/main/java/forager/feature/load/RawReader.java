package forager.feature.load;

import static forager.engine.Dialects.DUCKDB;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.home.Home;
import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.job.Threads;
import forager.core.sql.SqlRunner;
import forager.engine.Capability;
import forager.engine.Origin;
import forager.engine.TableLoad;
import forager.engine.Warehouse;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import forager.feature.pack.RawTable;
import forager.files.DataFile;
import forager.files.FileSet;
import forager.files.FileType;
import forager.files.OnePass;
import forager.files.PlainCsv;
import forager.files.RawColumn;
import forager.files.RawRows;
import forager.files.ReadOption;
import forager.files.ReadOptions;
import forager.files.TypeConverter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads files on this computer into the columns that a pack declares for one table. */
final class RawReader {
    /**
     * @param counts as in {@link TableLoad.Part}
     * @param brokenRows those among the rows set aside that are set aside only if the user allows it
     */
    record Outcome(List<Long> counts, long setAside, long brokenRows, List<String> notes, List<DataFile> emptyFiles) {}

    private final Home home;
    /** Whether the rows go to the warehouse as Parquet files that have to be uploaded. */
    private final boolean uploaded;

    private final List<Column> storedColumns;
    private final RawTable table;
    private final HeaderMatcher headers;
    private final String database;
    private final ReadOptions options;
    private final Progress progress;

    RawReader(Home home, Warehouse target, RawTable table, LoadRequest request, Progress progress) {
        this.home = home;
        this.uploaded = !target.can(Capability.LOCAL_FILES);
        this.storedColumns = target.dialect().inParquet(table.columns());
        this.table = table;
        this.headers = new HeaderMatcher(table);
        this.database = request.database();
        this.progress = progress;
        this.options = table.trims() ? request.options().with(ReadOption.TRIM, "true") : request.options();
    }

    private static String cast(List<Column> columns) {
        return columns.stream()
                .map(column -> DUCKDB.quoteIdentifier(column.name()) + "::" + DUCKDB.typeOf(column) + " AS "
                        + DUCKDB.quoteIdentifier(column.name()))
                .collect(joining(", "));
    }

    /** In one pass. Nothing is added, and the result is empty, unless all the files are plain. */
    Map<Batch, Outcome> readInto(WorkingTable working, List<Batch> batches) throws IOException {
        return inOnePass(
                batches, (query, check) -> working.insert(query, session -> check.apply(session, working::rowsOf)));
    }

    /** Writes a query's rows somewhere, and has them checked there. */
    private interface Destination {
        Map<Batch, Outcome> write(
                String query, BiFunction<SqlRunner, Function<Batch, String>, Map<Batch, Outcome>> check);
    }

    private Map<Batch, Outcome> inOnePass(List<Batch> batches, Destination destination) throws IOException {
        if (table.key().isPresent()
                || batches.stream()
                        .flatMap(batch -> batch.files().stream())
                        .anyMatch(file -> SourceFile.typeOf(file) != FileType.CSV)) {
            return Map.of();
        }
        Progress aside = new Progress();
        try (ScratchFolder scratch = home.scratch()) {
            Map<PlainCsv, Batch> files = new LinkedHashMap<>();
            for (Batch batch : batches) {
                for (DataFile file : batch.files()) {
                    Optional<PlainCsv> plain =
                            PlainCsv.withPlainNumbers(file.unpacked(scratch, progress), options, headers);
                    if (plain.isEmpty()) {
                        return Map.of();
                    }
                    files.put(plain.get(), batch);
                }
            }
            FutureTask<Map<Batch, Long>> counting = new FutureTask<>(() -> {
                Map<Batch, Long> rows = new HashMap<>();
                for (Map.Entry<PlainCsv, Batch> file : files.entrySet()) {
                    rows.merge(
                            file.getValue(),
                            file.getKey().countRows(aside),
                            (some, more) -> Math.min(some, more) < 0 ? -1 : some + more);
                }
                return rows;
            });
            Threads.onePerTask("count").execute(counting);
            String query = new OnePass(headers, table.columns(), table.required())
                    .query(
                            List.copyOf(files.keySet()),
                            file -> requireNonNull(files.get(file)).partition());
            return destination.write(query, (session, rowsOf) -> {
                Map<Batch, Outcome> outcomes = new HashMap<>();
                Threads.await(counting, progress, Duration.ZERO).forEach((batch, rows) -> {
                    if (session.row("SELECT count(*) FROM " + rowsOf.apply(batch))
                                    .count(0)
                            != rows) {
                        throw new Failure("The lines of " + batch.name() + " are not one row each.");
                    }
                    List<String> notes = new ArrayList<>();
                    files.forEach((file, own) -> {
                        if (own.equals(batch)) {
                            notes.addAll(file.notes());
                            notes.addAll(headers.notes(file.name(), headers.names(file.headings())));
                        }
                    });
                    notes.addAll(reports(session, batch, rowsOf.apply(batch)));
                    outcomes.put(
                            batch,
                            new Outcome(
                                    uploaded ? counts(session, rowsOf.apply(batch)) : List.of(rows),
                                    0,
                                    0,
                                    notes,
                                    List.of()));
                });
                return outcomes;
            });
        } catch (Failure notPlain) {
            progress.log("The files are not plain, so each value is looked at");
            return Map.of();
        } finally {
            aside.cancel();
        }
    }

    /** @param origin names the files of rows that are set aside */
    Outcome read(Batch batch, Path parquet, Supplier<Origin> origin) throws IOException {
        try (ScratchDb engine = ScratchDb.open(home, progress)) {
            String written = DuckDbSql.parquet(parquet);
            Outcome plain = !uploaded
                    ? null
                    : inOnePass(List.of(batch), (query, check) -> {
                                engine.writeParquet("SELECT " + cast(storedColumns) + " FROM (" + query + ")", parquet);
                                return check.apply(engine, any -> written);
                            })
                            .get(batch);
            if (plain != null) {
                return plain;
            }
            boolean merged = batch.fileCount() > 1 || table.key().isPresent();
            List<Path> parts = new ArrayList<>();
            List<Outcome> outcomes = new ArrayList<>();
            for (DataFile file : batch.files()) {
                String suffix = (parts.isEmpty() ? "" : "-" + (parts.size() + 1)) + ".csv";
                parts.add(merged ? engine.folder().file(parts.size() + ".parquet") : parquet);
                outcomes.add(read(
                        file,
                        parts.get(parts.size() - 1),
                        () -> home.area("set-aside")
                                .resolve(database + "-" + batch.key() + "-"
                                        + origin.get().digest().substring(0, 8) + suffix)));
            }
            if (merged) {
                engine.writeParquet(merging(parts), parquet);
            }
            List<Long> counts =
                    merged ? counts(engine, written) : outcomes.get(0).counts();
            List<String> notes = new ArrayList<>(outcomes.stream()
                    .flatMap(outcome -> outcome.notes().stream())
                    .distinct()
                    .toList());
            long repeats = outcomes.stream()
                            .mapToLong(outcome -> outcome.counts().get(0))
                            .sum()
                    - counts.get(0);
            if (repeats > 0) {
                notes.add("Skipped " + Quantities.count(repeats, "row") + " whose "
                        + table.key().orElseThrow() + " occurs again.");
            }
            notes.addAll(reports(engine, batch, written));
            return new Outcome(
                    counts,
                    outcomes.stream().mapToLong(Outcome::setAside).sum(),
                    outcomes.stream().mapToLong(Outcome::brokenRows).sum(),
                    notes,
                    outcomes.stream()
                            .flatMap(outcome -> outcome.emptyFiles().stream())
                            .toList());
        }
    }

    /** Which of two rows with one key is kept does not depend on the files' names or order. */
    private String merging(List<Path> parts) {
        String order = Stream.concat(
                        table.prefer().stream(), table.columns().stream().map(Column::name))
                .distinct()
                .map(name -> DUCKDB.quoteIdentifier(name) + " DESC NULLS LAST")
                .collect(joining(", "));
        return "FROM " + DuckDbSql.parquet(parts)
                + table.key()
                        .map(key -> " QUALIFY row_number() OVER (PARTITION BY " + DUCKDB.quoteIdentifier(key)
                                + " ORDER BY " + order + ") = 1")
                        .orElse("");
    }

    private List<String> reports(SqlRunner engine, Batch batch, String rows) {
        List<String> notes = new ArrayList<>();
        table.reports().forEach((what, condition) -> {
            long count = engine.row("SELECT count(*) FROM (SELECT " + cast(table.columns())
                            + batch.partition().asColumns(DUCKDB) + " FROM " + rows + ") WHERE " + condition)
                    .count(0);
            if (count > 0) {
                notes.add(batch.name() + " has " + Quantities.count(count, "row") + " " + what + ".");
            }
        });
        return notes;
    }

    private List<Long> counts(SqlRunner engine, String rows) {
        return engine.row("SELECT " + DUCKDB.counts(table.columns()) + " FROM " + rows)
                .counts();
    }

    private Outcome read(DataFile file, Path parquet, Supplier<Path> badRowsFile) throws IOException {
        try (RawRows staging = new RawRows(
                home, new FileSet(SourceFile.typeOf(file), List.of(file), List.of()), options, false, progress)) {
            try {
                staging.read(Optional.of(headers));
                String query = "SELECT " + cast(storedColumns) + " FROM (" + goodRows(staging) + ")";
                if (uploaded) {
                    staging.engine.writeParquet(query, parquet);
                } else {
                    staging.engine.writeParquetForLocal(query, parquet);
                }
                List<Long> counts = counts(staging.engine, DuckDbSql.parquet(parquet));
                long broken = staging.badRows.check(
                        table.key().map(key -> key + " cannot be empty").orElse(""), counts.get(0) > 0);
                long setAside = staging.badRows.count();
                staging.notes.addAll(headers.notes(
                        file.name(),
                        staging.columns.stream().map(RawColumn::name).toList()));
                if (setAside > 0) {
                    staging.badRows.saveTo(badRowsFile.get());
                    staging.notes.add("Set aside " + Quantities.count(setAside, broken > 0 ? "bad row" : "row") + " of "
                            + file.name()
                            + (broken > 0
                                    ? ""
                                    : ", for having no " + table.key().orElseThrow() + ",") + " in "
                            + badRowsFile.get());
                }
                return new Outcome(
                        counts,
                        setAside,
                        broken,
                        List.copyOf(staging.notes),
                        counts.get(0) == 0 ? List.of(file) : List.of());
            } catch (Failure e) {
                throw new Failure(file.inThisFile(staging.explain(e)).getMessage() + " Nothing was loaded.", e);
            }
        }
    }

    /** The others are marked as broken, each for its first fault. */
    private String goodRows(RawRows staging) {
        TypeConverter typing = new TypeConverter(staging);
        List<String> values = new ArrayList<>();
        StringBuilder problem = new StringBuilder("CASE WHEN false THEN ''");
        for (Column column : table.columns()) {
            Optional<RawColumn> raw = staging.columns.stream()
                    .filter(each -> each.name().equals(column.name()))
                    .findFirst();
            String value = "NULL";
            if (raw.isPresent()) {
                TypeConverter.Conversion conversion = typing.declared(raw.get(), column.type());
                value = conversion.value();
                problem.append(" WHEN %s THEN %s || left(%s, 80) || '\"'"
                        .formatted(
                                conversion.isBroken(),
                                DUCKDB.quoteLiteral(column.name() + " cannot be \""),
                                raw.get().text()));
                if (table.neverEmpty().contains(column.name())) {
                    problem.append(" WHEN %s IS NULL THEN %s"
                            .formatted(value, DUCKDB.quoteLiteral(column.name() + " cannot be empty")));
                }
            }
            values.add(value + " AS " + DUCKDB.quoteIdentifier(column.name()));
        }
        staging.markBroken(problem.append(" END").toString());
        return "SELECT " + String.join(", ", values) + " FROM " + staging.rows()
                + (staging.badRows.count() > 0 ? " WHERE " + problem + " IS NULL" : "");
    }
}
