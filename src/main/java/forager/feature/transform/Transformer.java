package forager.feature.transform;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.home.Home;
import forager.core.home.ScratchFolder;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Capability;
import forager.engine.Catalog;
import forager.engine.NewRows;
import forager.engine.Provenance;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.TableOwnership.Role;
import forager.engine.Warehouse;
import forager.engine.duckdb.DuckDbSql;
import forager.present.export.Export;
import forager.store.Storage;
import forager.tables.StagingArea;
import forager.tables.TablePublisher;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** Nothing is shown or written unless the script has succeeded on every row. */
public record Transformer(Home home, Warehouse warehouse, Supplier<Storage> storage) {
    public static final int TRIED_ROWS = 100;
    public static final Duration TRIAL_TIME = Duration.ofSeconds(20);
    private static final long TRIAL_BYTES = 20_000_000;
    private static final int SHOWN_ROWS = 10_000;

    /**
     * @param fed the script's input, as it got it
     * @param messages the end of what it printed to stderr
     */
    public record Trial(String fed, Result rows, String messages) {}

    /** Runs the script on this computer, over the first rows. */
    public Trial tryOut(Transform transform, Duration patience, Progress progress) throws IOException {
        try (ScratchFolder scratch = home.scratch()) {
            LocalRun run = new LocalRun(scratch, transform, progress);
            progress.step("Fetching the first rows");
            try (Session session = warehouse.open(progress)) {
                run.feed(TransformInput.of(session, transform).first(session, TRIED_ROWS)::sendTo);
            }
            String messages = run.run(new LocalRun.Limits(Optional.of(patience), TRIAL_BYTES));
            Result.Collector rows = new Result.Collector(SHOWN_ROWS);
            run.sendTo(rows);
            return new Trial(run.fed(), rows.result(), messages);
        }
    }

    /** @param action is given a session, and the query that gives the script's rows in it */
    public <T> T run(Transform transform, Progress progress, BiFunction<Session, String, T> action) throws IOException {
        warehouse.requireWritable();
        warehouse.identify(progress);
        if (!warehouse.can(Capability.TRANSFORM) && !warehouse.can(Capability.LOCAL_FILES)) {
            throw new Failure("Forager runs Python transforms on Hive and on Local. " + warehouse.name()
                    + " is neither. Keep a sample on Local, and transform that.");
        }
        try (ScratchFolder scratch = home.scratch()) {
            if (!warehouse.can(Capability.TRANSFORM)) {
                Path rows = runHere(transform, scratch, progress);
                try (Session session = warehouse.open(progress)) {
                    return action.apply(session, "SELECT * FROM " + DuckDbSql.parquet(rows));
                }
            }
            ClusterRun run = new ClusterRun(
                    PythonRunner.in(scratch, transform), new StagingArea(storage.get(), progress), progress);
            try (Session session = warehouse.open(progress)) {
                return run.run(session, TransformInput.of(session, transform), query -> action.apply(session, query));
            }
        }
    }

    /** Local is not held while the script runs. */
    private Path runHere(Transform transform, ScratchFolder scratch, Progress progress) throws IOException {
        LocalRun run = new LocalRun(scratch, transform, progress);
        progress.step("Reading the rows", 0.2);
        try (Session session = warehouse.open(progress)) {
            TransformInput input = TransformInput.of(session, transform);
            String query = input.over(session.dialect(), rows -> input.select(session.dialect(), rows));
            run.feed(sink -> session.run(query, sink));
        }
        run.run(run.freeDisk()).lines().forEach(progress::log);
        progress.step("Reading what the script printed", 0.4);
        Path rows = scratch.file("printed.parquet");
        new Export(home).toFile(run::sendTo, rows, progress);
        return rows;
    }

    /** Returns the number of rows. */
    public long write(Transform transform, TableName target, Consent consent, Progress progress) throws IOException {

        Optional<Table> source;
        try (Session session = warehouse.open(progress)) {
            source = TransformInput.of(session, transform).table();
        }
        List<TableName> inputs = source.map(Table::name).stream().toList();
        Provenance provenance =
                Provenance.described(transform.scriptName() + " on " + (inputs.isEmpty() ? "a query" : inputs.get(0)));
        Function<Catalog, TableOwnership> description = catalog -> source.isPresent()
                ? TablePublisher.derivedFrom(catalog, source.get(), Role.OUTCOME, provenance)
                : TableOwnership.ofWholeTable(Role.OUTCOME, provenance, List.of(), TableOwnership.Data.REAL);
        TablePublisher publisher = TablePublisher.prepare(warehouse, target, inputs, description, consent, progress);
        List<Column> columns = transform.outputs();
        return publisher.publish(() -> run(transform, progress, (session, query) -> {
            List<Long> counts = session.counts(columns, "(" + query + ") printed");
            publisher.write(session, NewRows.counted(columns, 0, List.of(query), counts), progress);
            return counts.get(0);
        }));
    }
}
