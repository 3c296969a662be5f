package forager.transform;

import forager.export.Export;
import forager.job.Consent;
import forager.job.Failure;
import forager.job.Progress;
import forager.script.Dialect;
import forager.script.TableName;
import forager.storage.Storage;
import forager.warehouse.Claim;
import forager.warehouse.Column;
import forager.warehouse.GeneratedData;
import forager.warehouse.Mark;
import forager.warehouse.Origin;
import forager.warehouse.Provenance;
import forager.warehouse.Replacement;
import forager.warehouse.Result;
import forager.warehouse.Row;
import forager.warehouse.Session;
import forager.warehouse.Table;
import forager.warehouse.TableLoad;
import forager.warehouse.Warehouse;
import forager.warehouse.local.LocalSession;
import forager.workspace.Home;
import forager.workspace.Scratch;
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
        try (Scratch scratch = home.scratch()) {
            LocalRun run = new LocalRun(scratch, transform, progress);
            progress.step("Fetching the first rows");
            try (Session session = warehouse.open(progress)) {
                run.feed(Input.of(session, transform).first(session, TRIED_ROWS)::sendTo);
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
        try (Scratch scratch = home.scratch()) {
            if (warehouse.dialect() == Dialect.LOCAL) {
                Path rows = runHere(transform, scratch, progress);
                try (Session session = warehouse.open(progress)) {
                    return action.apply(session, "SELECT * FROM " + LocalSession.parquet(rows));
                }
            }
            ClusterRun run = new ClusterRun(Runner.in(scratch, transform), storage.get(), progress);
            try (Session session = warehouse.open(progress)) {
                return run.run(session, Input.of(session, transform), query -> action.apply(session, query));
            }
        }
    }

    /** Local is not held while the script runs. */
    private Path runHere(Transform transform, Scratch scratch, Progress progress) throws IOException {
        LocalRun run = new LocalRun(scratch, transform, progress);
        progress.step("Reading the rows");
        try (Session session = warehouse.open(progress)) {
            Input input = Input.of(session, transform);
            String query = input.over(Dialect.LOCAL, rows -> input.select(Dialect.LOCAL, rows));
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

        Mark mark;
        try (Session session = warehouse.open(progress)) {
            Optional<Table> source = Input.of(session, transform).table();
            if (source.filter(table -> table.name().equals(target)).isPresent()) {
                throw new Failure("A script's rows cannot replace the table that they come from. Choose another.");
            }
            String description = transform.scriptName() + " on "
                    + source.map(table -> table.name().toString()).orElse("a query");
            mark = Mark.ofWholeTable(
                    Mark.Role.OUTCOME,
                    Provenance.of(Origin.UNKNOWN, description),
                    source.map(Table::withheld).orElse(List.of()),
                    source.map(table -> GeneratedData.of(session.catalog(), table))
                            .orElse(Mark.Data.REAL));
        }
        GeneratedData.requireKeptApart(mark.data(), target);
        Claim claim = Claim.agreed(warehouse, target, Mark.Role.OUTCOME, "the outcome", consent, progress);
        List<Column> columns = transform.outputs();
        return run(transform, progress, (session, query) -> {
            progress.step("Writing " + target);
            Row counts = session.row(
                    "SELECT " + TableLoad.counting(columns, session.dialect()) + " FROM (" + query + ") printed");
            session.writer()
                    .replaceTable(Replacement.counted(
                            claim, columns, false, Replacement.Format.ORC, List.of(query), counts.counts(), mark));
            return counts.count(0);
        });
    }
}
