package forager.warehouse.hive;

import static java.util.Objects.requireNonNull;

import forager.job.Progress;
import forager.job.Vertex;
import forager.warehouse.RowSink;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import org.apache.hive.jdbc.HiveStatement;
import org.apache.hive.jdbc.logs.InPlaceUpdateStream;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;
import org.jspecify.annotations.Nullable;

/** One statement, from submission to its last row. The driver calls {@link #update} after each status poll. */
final class Execution implements Callable<Boolean>, InPlaceUpdateStream {
    private static final int LOG_BATCH = 1000;

    private final Connection connection;
    private final String sql;
    private final RowSink sink;
    private final Progress progress;
    private final EventNotifier events = new EventNotifier();
    private @Nullable HiveStatement statement;
    private boolean cancelSent;
    private volatile boolean abandoned;

    Execution(Connection connection, String sql, RowSink sink, Progress progress) {
        this.connection = connection;
        this.sql = sql;
        this.sink = sink;
        this.progress = progress;
    }

    /** The job has gone on without this statement. Should the server answer after all, it is told to stop. */
    void abandon() {
        abandoned = true;
    }

    @Override
    public Boolean call() throws SQLException {
        try (HiveStatement running = (HiveStatement) connection.createStatement()) {
            statement = running;
            running.setInPlaceUpdateStream(this);
            boolean hasRows = running.execute(sql);
            copyLog(running);
            if (hasRows && !abandoned) {
                try (ResultSet rows = running.getResultSet()) {
                    HiveRows.fetch(rows, sink, progress);
                }
            }
            return hasRows;
        } catch (SQLException e) {
            if (cancelSent) {
                throw new CancellationException();
            }
            throw e;
        } finally {
            if (!abandoned) {
                progress.vertices(List.of());
            }
        }
    }

    @Override
    public void update(@Nullable TProgressUpdateResp update) {
        HiveStatement running = requireNonNull(statement);
        if (cancelSent) {
            return;
        }
        if (update != null && update.getRowsSize() > 0) {
            progress.vertices(update.getRows().stream().map(Execution::vertex).toList());
            progress.advance(update.getProgressedPercentage());
        }
        copyLog(running);
        if (abandoned || progress.mustStop()) {
            try {
                running.cancel();
                cancelSent = true;
            } catch (SQLException e) {
                progress.log("The cancel did not get through: " + e.getMessage());
            }
        }
    }

    /** Tez sends: name padded with dots, mode, status, total, completed, running, pending, failed, killed. */
    private static Vertex vertex(List<String> row) {
        return new Vertex(
                row.get(0).replaceFirst("[. ]+$", ""),
                row.get(2),
                Integer.parseInt(row.get(3)),
                Integer.parseInt(row.get(4)),
                Integer.parseInt(row.get(5)),
                Integer.parseInt(row.get(7)));
    }

    private void copyLog(HiveStatement running) {
        try {
            List<String> lines;
            do {
                lines = running.getQueryLog(true, LOG_BATCH);
                lines.forEach(progress::log);
            } while (lines.size() == LOG_BATCH);
        } catch (SQLException noLog) {
            // Servers can have operation logs switched off. A lost connection shows in the next poll.
        }
    }

    @Override
    public EventNotifier getEventNotifier() {
        return events;
    }
}
