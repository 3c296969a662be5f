package forager.warehouse.hive;

import forager.job.Failure;
import forager.job.Progress;
import forager.script.Dialect;
import forager.script.Effect;
import forager.warehouse.Catalog;
import forager.warehouse.Column;
import forager.warehouse.RowSink;
import forager.warehouse.Session;
import forager.warehouse.TableWriter;
import forager.warehouse.UnknownFate;
import forager.warehouse.Warehouse;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Decides what a lost connection means. A read is sent again; a write never is. */
final class HiveSession implements Session {
    private static final int RECONNECTIONS = 4;

    private final HiveWarehouse warehouse;
    private final Line line;
    private final Progress progress;
    private final Runnable whenClosed;

    HiveSession(HiveWarehouse warehouse, Line line, Progress progress, Runnable whenClosed) {
        this.warehouse = warehouse;
        this.line = line;
        this.progress = progress;
        this.whenClosed = whenClosed;
        progress.secrets().addAll(line.secrets());
    }

    @Override
    public Dialect dialect() {
        return Dialect.HIVE;
    }

    @Override
    public void run(String sql, RowSink sink) {
        new NestedResults(this::send).run(sql, sink);
    }

    @Override
    public void run(String query, List<Column> columns, RowSink sink) {
        new NestedResults(this::send).run(query, columns, sink);
    }

    private void send(String sql, RowSink sink) {
        progress.checkCancelled();
        Effect effect = Effect.of(sql);
        boolean writes = effect == Effect.WRITE || effect == Effect.TEMPORARY;
        if (writes) {
            warehouse.requireWritable();
            // A drop found now is harmless. Found after sending, it would leave the statement's fate unknown.
            line.check(progress);
        }
        for (int attempt = 0; ; attempt++) {
            Execution execution = new Execution(warehouse, line.connection(progress), sql, sink, progress);
            try {
                execution.await();
                line.ran(sql, effect);
                return;
            } catch (CancellationException | Failure e) {
                if (execution.wasAbandoned()) {
                    line.drop(Warehouse.Health.UNKNOWN);
                    if (effect == Effect.WRITE && line.isUsers()) {
                        throw new UnknownFate("The server did not confirm the cancel of a statement that writes.", e);
                    }
                    progress.warn(
                            "The server did not confirm the cancel in time. The statement may still be running there.");
                }
                throw e;
            } catch (SQLException e) {
                if (!HiveErrors.isConnectionLost(e)) {
                    throw HiveErrors.ofStatement(e);
                }
                line.drop(Warehouse.Health.UNREACHABLE);
                String lost = "The connection to " + warehouse.name() + " was lost";
                if (writes) {
                    throw new UnknownFate(lost + " after a statement that writes was sent.", e);
                }
                if (execution.hasDeliveredRows() || attempt == RECONNECTIONS) {
                    throw new Failure(
                            lost
                                    + (execution.hasDeliveredRows()
                                            ? " in the middle of the rows, so they are incomplete."
                                            : " again and again."),
                            e);
                }
                progress.notice(lost + ". Reconnecting.");
                awaitServer();
            }
        }
    }

    /** A network that has just dropped often needs a moment. The last failure is left to the next attempt to report. */
    private void awaitServer() {
        for (int wait = 1; wait <= RECONNECTIONS; wait++) {
            if (line.tryToConnect(progress)) {
                return;
            }
            progress.sleep(Duration.ofSeconds(wait));
        }
    }

    @Override
    public Catalog catalog() {
        return new HiveCatalog(this);
    }

    @Override
    public TableWriter writer() {
        return new HiveWriter(this, progress);
    }

    @Override
    public void close() {
        whenClosed.run();
    }
}
