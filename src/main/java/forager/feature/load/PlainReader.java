package forager.feature.load;

import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.home.Home;
import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Threads;
import forager.core.sql.SqlRunner;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import forager.feature.pack.RawTable;
import forager.files.DataFile;
import forager.files.FileType;
import forager.files.OnePass;
import forager.files.PlainCsv;
import forager.files.ReadOptions;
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
import java.util.stream.Stream;

/** The fast way to read a pack's files: in one pass, straight into their columns. It gives nothing unless all the files are plain. */
record PlainReader(Home home, RawTable table, ReadOptions options, Progress progress) {
    /** Checks the rows that were written. It is given a session, and where each batch's rows are in it. */
    private interface Check {
        Map<Batch, RawReader.Outcome> run(SqlRunner session, Function<Batch, String> rowsOf);
    }

    Map<Batch, RawReader.Outcome> readInto(WorkingTable working, List<Batch> batches) throws IOException {
        // Local checks the values itself, so only the rows are counted.
        return read(
                batches,
                List.of(),
                (query, check) -> working.insert(query, session -> check.run(session, working::rowsOf)));
    }

    Map<Batch, RawReader.Outcome> readInto(Path parquet, List<Column> stored, Batch batch) throws IOException {
        try (ScratchDb db = ScratchDb.open(home, progress)) {
            return read(List.of(batch), table.columns(), (query, check) -> {
                db.writeParquet("SELECT " + DuckDbSql.casts(stored) + " FROM (" + query + ")", parquet);
                return check.run(db, any -> DuckDbSql.parquet(parquet));
            });
        }
    }

    private Map<Batch, RawReader.Outcome> read(
            List<Batch> batches, List<Column> counted, BiFunction<String, Check, Map<Batch, RawReader.Outcome>> write)
            throws IOException {
        Stream<DataFile> all = batches.stream().flatMap(batch -> batch.files().stream());
        if (table.key().isPresent() || all.anyMatch(file -> SourceFile.typeOf(file) != FileType.CSV)) {
            return Map.of();
        }
        HeaderMatcher headers = new HeaderMatcher(table);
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
            FutureTask<Map<Batch, Long>> counting = new FutureTask<>(() -> countLines(files, aside));
            Threads.onePerTask("count").execute(counting);
            String query = new OnePass(headers, table.columns(), table.required())
                    .query(
                            List.copyOf(files.keySet()),
                            file -> requireNonNull(files.get(file)).partition());
            return write.apply(query, (session, rowsOf) -> {
                Map<Batch, RawReader.Outcome> outcomes = new HashMap<>();
                Threads.await(counting, progress, Duration.ZERO).forEach((batch, lines) -> {
                    List<Long> counts = session.counts(counted, rowsOf.apply(batch));
                    if (!counts.get(0).equals(lines)) {
                        throw new Failure("The lines of " + batch.name() + " are not one row each.");
                    }
                    List<String> notes = new ArrayList<>();
                    files.forEach((file, own) -> {
                        if (own.equals(batch)) {
                            notes.addAll(file.notes());
                            notes.addAll(headers.notes(file.name(), headers.names(file.headings())));
                        }
                    });
                    notes.addAll(batch.reports(session, rowsOf.apply(batch)));
                    outcomes.put(batch, new RawReader.Outcome(counts, 0, 0, notes, List.of()));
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

    /** -1 for a batch with a file whose lines cannot be counted. */
    private static Map<Batch, Long> countLines(Map<PlainCsv, Batch> files, Progress progress) throws IOException {
        Map<Batch, Long> lines = new HashMap<>();
        for (Map.Entry<PlainCsv, Batch> file : files.entrySet()) {
            long count = file.getKey().countRows(progress);
            lines.merge(file.getValue(), count, (some, more) -> Math.min(some, more) < 0 ? -1 : some + more);
        }
        return lines;
    }
}
