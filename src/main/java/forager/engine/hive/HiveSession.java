package forager.engine.hive;

import forager.core.data.Column;
import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.core.sql.StatementKind;
import forager.engine.Catalog;
import forager.engine.Session;
import forager.engine.TableWriter;
import forager.engine.Warehouse;
import forager.engine.WriteOutcomeUnknownException;
import forager.engine.hs2.HiveErrors;
import forager.engine.hs2.ReconnectingSession;
import forager.engine.hs2.RunningStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;

/** Decides what a lost connection means. A read is sent again; a write never is. */
final class HiveSession implements Session {
    private static final int RECONNECTIONS = 4;

    private final HiveWarehouse warehouse;
    private final ReconnectingSession line;
    private final Progress progress;
    private final Runnable whenClosed;

    HiveSession(HiveWarehouse warehouse, ReconnectingSession line, Progress progress, Runnable whenClosed) {
        this.warehouse = warehouse;
        this.line = line;
        this.progress = progress;
        this.whenClosed = whenClosed;
        progress.secrets().addAll(line.secrets());
    }

    @Override
    public SqlDialect dialect() {
        return SqlDialect.HIVE;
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
        StatementKind kind = StatementKind.of(sql);
        boolean writes = kind == StatementKind.WRITE || kind == StatementKind.TEMPORARY;
        if (writes) {
            warehouse.requireWritable();
            // A drop found now is harmless. Found after sending, it would leave the statement's fate unknown.
            line.check(progress);
        }
        for (int attempt = 0; ; attempt++) {
            RunningStatement execution =
                    new RunningStatement(warehouse, line.connection(progress), sql, sink, progress);
            try {
                execution.await();
                line.ran(sql, kind);
                return;
            } catch (CancellationException | Failure e) {
                if (execution.wasAbandoned()) {
                    line.drop(Warehouse.Health.UNKNOWN);
                    if (kind == StatementKind.WRITE && line.isUsers()) {
                        throw new WriteOutcomeUnknownException(
                                "The server did not confirm the cancel of a statement that writes.", e);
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
                    throw new WriteOutcomeUnknownException(lost + " after a statement that writes was sent.", e);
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
