package forager.feature.load;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.home.Home;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.engine.Capability;
import forager.engine.Origin;
import forager.engine.TableLoad;
import forager.engine.Warehouse;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import forager.feature.pack.RawTable;
import forager.files.DataFile;
import forager.files.FileSet;
import forager.files.RawColumn;
import forager.files.RawRows;
import forager.files.ReadOption;
import forager.files.ReadOptions;
import forager.files.TypeConverter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads files on this computer into the columns that a pack declares for one table. It checks each value, unless {@link PlainReader} can read the files. */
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

    PlainReader plain() {
        return new PlainReader(home, table, options, progress);
    }

    /** @param origin names the files of rows that are set aside */
    Outcome read(Batch batch, Path parquet, Supplier<Origin> origin) throws IOException {
        Outcome plain =
                uploaded ? plain().readInto(parquet, storedColumns, batch).get(batch) : null;
        if (plain != null) {
            return plain;
        }
        try (ScratchDb db = ScratchDb.open(home, progress)) {
            String written = DuckDbSql.parquet(parquet);
            boolean merged = batch.fileCount() > 1 || table.key().isPresent();
            List<Path> parts = new ArrayList<>();
            List<Outcome> outcomes = new ArrayList<>();
            for (DataFile file : batch.files()) {
                String suffix = (parts.isEmpty() ? "" : "-" + (parts.size() + 1)) + ".csv";
                parts.add(merged ? db.folder().file(parts.size() + ".parquet") : parquet);
                outcomes.add(read(
                        file,
                        parts.get(parts.size() - 1),
                        () -> home.area("set-aside")
                                .resolve(database + "-" + batch.key() + "-"
                                        + origin.get().digest().substring(0, 8) + suffix)));
            }
            if (merged) {
                db.writeParquet(merging(parts), parquet);
            }
            List<Long> counts = merged
                    ? db.counts(table.columns(), written)
                    : outcomes.get(0).counts();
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
            notes.addAll(batch.reports(db, written));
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

    private Outcome read(DataFile file, Path parquet, Supplier<Path> badRowsFile) throws IOException {
        try (RawRows rawRows = new RawRows(
                home, new FileSet(SourceFile.typeOf(file), List.of(file), List.of()), options, false, progress)) {
            try {
                rawRows.read(Optional.of(headers));
                String query = "SELECT " + DuckDbSql.casts(storedColumns) + " FROM (" + goodRows(rawRows) + ")";
                if (uploaded) {
                    rawRows.db.writeParquet(query, parquet);
                } else {
                    rawRows.db.writeParquetForLocal(query, parquet);
                }
                List<Long> counts = rawRows.db.counts(table.columns(), DuckDbSql.parquet(parquet));
                long broken = rawRows.badRows.check(counts.get(0) > 0);
                long setAside = rawRows.badRows.count();
                rawRows.notes.addAll(headers.notes(
                        file.name(),
                        rawRows.columns.stream().map(RawColumn::name).toList()));
                if (setAside > 0) {
                    rawRows.badRows.saveTo(badRowsFile.get());
                    rawRows.notes.add("Set aside " + Quantities.count(setAside, broken > 0 ? "bad row" : "row") + " of "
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
                        List.copyOf(rawRows.notes),
                        counts.get(0) == 0 ? List.of(file) : List.of());
            } catch (Failure e) {
                Failure explained = file.inThisFile(rawRows.explain(e));
                throw new Failure(explained.getMessage() + " Nothing was loaded.", explained);
            }
        }
    }

    /** The others are marked as broken, each for its first fault. */
    private String goodRows(RawRows rawRows) {
        TypeConverter converter = new TypeConverter(rawRows);
        List<String> values = new ArrayList<>();
        StringBuilder problem = new StringBuilder("CASE WHEN false THEN ''");
        StringBuilder isExcused = new StringBuilder("CASE WHEN false THEN false");
        for (Column column : table.columns()) {
            Optional<RawColumn> raw = rawRows.columns.stream()
                    .filter(each -> each.name().equals(column.name()))
                    .findFirst();
            String value = "NULL";
            if (raw.isPresent()) {
                TypeConverter.Conversion conversion = converter.declared(raw.get(), column.type());
                value = conversion.value();
                problem.append(" WHEN %s THEN %s || left(%s, 80) || '\"'"
                        .formatted(
                                conversion.isBroken(),
                                DUCKDB.quoteLiteral(column.name() + " cannot be \""),
                                raw.get().text()));
                isExcused.append(" WHEN " + conversion.isBroken() + " THEN false");
                if (table.neverEmpty().contains(column.name())) {
                    boolean isKey = table.key().equals(Optional.of(column.name()));
                    isExcused.append(" WHEN " + value + " IS NULL THEN " + isKey);
                    problem.append(" WHEN %s IS NULL THEN %s"
                            .formatted(value, DUCKDB.quoteLiteral(column.name() + " cannot be empty")));
                }
            }
            values.add(value + " AS " + DUCKDB.quoteIdentifier(column.name()));
        }
        rawRows.markBroken(problem.append(" END").toString(), isExcused + " END");
        return "SELECT " + String.join(", ", values) + " FROM " + rawRows.rows()
                + (rawRows.badRows.count() > 0 ? " WHERE " + problem + " IS NULL" : "");
    }
}
