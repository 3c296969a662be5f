package forager.engine.metastore;

import static forager.engine.Dialects.HIVE;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.engine.Session;
import forager.engine.TableWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Hive has no transactions for DDL. This keeps an undo for each change, to run if a later one fails. */
final class DdlUndoLog {
    private final Session session;
    private final Progress progress;
    private final Deque<Runnable> undo = new ArrayDeque<>();

    private DdlUndoLog(Session session, Progress progress) {
        this.session = session;
        this.progress = progress;
    }

    static void allOrNothing(Session session, Progress progress, Consumer<DdlUndoLog> work) {
        DdlUndoLog undoLog = new DdlUndoLog(session, progress);
        try {
            work.accept(undoLog);
        } catch (RuntimeException failed) {
            try {
                progress.shielded(() -> undoLog.undo.forEach(Runnable::run));
            } catch (Failure undoing) {
                undoing.addSuppressed(failed);
                String why = failed instanceof Failure ? failed.getMessage() : "The job was stopped.";
                throw new TableWriter.UndoFailed(
                        why + " Forager could not undo its changes either (" + undoing.getMessage()
                                + ") No data was deleted. Run the job again to finish it.",
                        undoing);
            }
            throw failed;
        }
    }

    void push(Runnable opposite) {
        undo.push(opposite);
    }

    /** Records the undo first, because a change whose answer is lost may have been made. The undo must be harmless if it was not. */
    void execute(String sql, Runnable opposite) {
        undo.push(opposite);
        progress.shielded(() -> session.execute(sql));
    }

    void execute(String sql, String opposite) {
        execute(sql, () -> session.execute(opposite));
    }

    void createDatabaseIfMissing(String database) {
        if (!session.catalog().databases().contains(database)) {
            execute(
                    "CREATE DATABASE IF NOT EXISTS " + HIVE.quoteIdentifier(database),
                    () -> session.writer().dropDatabaseIfEmpty(database));
        }
    }
}
