package forager.warehouse.hive;

import forager.job.Failure;
import forager.job.Progress;
import forager.job.Threads;
import forager.script.Dialect;
import forager.warehouse.Catalog;
import forager.warehouse.RowSink;
import forager.warehouse.Session;
import forager.warehouse.TableWriter;
import forager.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Each statement runs on a thread of its own, so that a cancel frees the job even if the server never answers. */
final class HiveSession implements Session {
    /** A status poll can hold the connection for 5 seconds before the cancel gets through. */
    private static final Duration CANCEL_GRACE = Duration.ofSeconds(7);

    private final HiveWarehouse warehouse;
    private final Progress progress;
    private final boolean reusable;
    private @Nullable Connection connection;

    HiveSession(HiveWarehouse warehouse, Connection connection, Progress progress, boolean reusable) {
        this.warehouse = warehouse;
        this.connection = connection;
        this.progress = progress;
        this.reusable = reusable;
    }

    @Override
    public Dialect dialect() {
        return Dialect.HIVE;
    }

    @Override
    public void run(String sql, RowSink sink) {
        progress.checkCancelled();
        if (connection == null) {
            connection = warehouse.connect(progress);
        }
        Connection current = connection;
        Execution execution = new Execution(current, sql, sink, progress);
        FutureTask<Boolean> running = new FutureTask<>(execution);
        warehouse.background().execute(running);
        try {
            Threads.await(running, progress, CANCEL_GRACE);
        } catch (CancellationException e) {
            if (!running.isDone()) {
                execution.abandon();
                progress.notice(
                        "The server did not confirm the cancel in time. The statement may still be running there.");
                connection = null;
                warehouse.lost(current, Warehouse.Health.UNKNOWN);
            }
            throw e;
        } catch (Failure e) {
            if (!(e.getCause() instanceof SQLException cause)) {
                throw e;
            }
            if (HiveErrors.isConnectionLost(cause)) {
                connection = null;
                warehouse.lost(current, Warehouse.Health.UNREACHABLE);
                throw new Failure("The connection to " + warehouse.name() + " was lost.", cause);
            }
            throw HiveErrors.ofStatement(cause);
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
        if (connection != null) {
            warehouse.giveBack(connection, reusable);
            connection = null;
        }
    }
}
