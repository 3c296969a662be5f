package forager.feature.transform;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.home.Home;
import forager.core.home.ScratchFolder;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Origin;
import forager.engine.Provenance;
import forager.engine.Replacement;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableLoad;
import forager.engine.TableOwnership;
import forager.engine.Warehouse;
import forager.engine.WritePermit;
import forager.engine.duckdb.DuckDbSession;
import forager.present.export.Export;
import forager.store.Storage;
import forager.tables.GeneratedData;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Nothing is shown or written unless the script has succeeded on every row. */
public final class Transformer {
    public static final int TRIED_ROWS = 100;
    public static final Duration TRIAL_TIME = Duration.ofSeconds(20);
    private static final long TRIAL_BYTES = 20_000_000;
    private static final int SHOWN_ROWS = 10_000;

    /**
     * @param fed the script's input, as it got it
     * @param messages the end of what it printed to stderr
     */
    public record Trial(String fed, Result rows, String messages) {}

    private final Home home;
    private final Warehouse warehouse;
    private final Supplier<Storage> storage;

    public Transformer(Home home, Warehouse warehouse, Supplier<Storage> storage) {
        this.home = home;
        this.warehouse = warehouse;
        this.storage = storage;
    }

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
        try (ScratchFolder scratch = home.scratch()) {
            if (warehouse.dialect() == SqlDialect.LOCAL) {
                Path rows = runHere(transform, scratch, progress);
                try (Session session = warehouse.open(progress)) {
                    return action.apply(session, "SELECT * FROM " + DuckDbSession.parquet(rows));
                }
            }
            ClusterRun run = new ClusterRun(PythonRunner.in(scratch, transform), storage.get(), progress);
            try (Session session = warehouse.open(progress)) {
                return run.run(session, TransformInput.of(session, transform), query -> action.apply(session, query));
            }
        }
    }

    /** Local is not held while the script runs. */
    private Path runHere(Transform transform, ScratchFolder scratch, Progress progress) throws IOException {
        LocalRun run = new LocalRun(scratch, transform, progress);
        progress.step("Reading the rows");
        try (Session session = warehouse.open(progress)) {
            TransformInput input = TransformInput.of(session, transform);
            String query = input.over(SqlDialect.LOCAL, rows -> input.select(SqlDialect.LOCAL, rows));
            run.feed(sink -> session.run(query, sink));
        }
        run.run(run.freeDisk()).lines().forEach(progress::log);
        progress.step("Reading what the script printed");
        Path rows = scratch.file("printed.parquet");
        new Export(home).toFile(run::sendTo, rows, progress);
        return rows;
    }

    /** Returns the number of rows. */
    public long write(Transform transform, TableName target, Consent consent, Progress progress) throws IOException {

        TableOwnership ownership;
        try (Session session = warehouse.open(progress)) {
            Optional<Table> source = TransformInput.of(session, transform).table();
            if (source.filter(table -> table.name().equals(target)).isPresent()) {
                throw new Failure("A script's rows cannot replace the table that they come from. Choose another.");
            }
            String description = transform.scriptName() + " on "
                    + source.map(table -> table.name().toString()).orElse("a query");
            ownership = TableOwnership.ofWholeTable(
                    TableOwnership.Role.OUTCOME,
                    Provenance.of(Origin.UNKNOWN, description),
                    source.map(Table::withheld).orElse(List.of()),
                    source.map(table -> GeneratedData.of(session.catalog(), table))
                            .orElse(TableOwnership.Data.REAL));
        }
        GeneratedData.requireKeptApart(ownership.data(), target);
        WritePermit permit =
                WritePermit.agreed(warehouse, target, TableOwnership.Role.OUTCOME, "the outcome", consent, progress);
        List<Column> columns = transform.outputs();
        return run(transform, progress, (session, query) -> {
            progress.step("Writing " + target);
            Row counts = session.row(
                    "SELECT " + TableLoad.counting(columns, session.dialect()) + " FROM (" + query + ") printed");
            session.writer()
                    .replaceTable(Replacement.counted(
                            permit,
                            columns,
                            false,
                            Replacement.Format.ORC,
                            List.of(query),
                            counts.counts(),
                            ownership));
            return counts.count(0);
        });
    }
}
