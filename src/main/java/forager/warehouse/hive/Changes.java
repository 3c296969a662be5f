package forager.warehouse.hive;

import static forager.script.Dialect.HIVE;

import forager.job.Failure;
import forager.job.Progress;
import forager.script.TableName;
import forager.warehouse.Session;
import forager.warehouse.TableWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Hive has no transactions for DDL. This keeps the opposite of each change, to run if a later one fails. */
final class Changes {
    private final Session session;
    private final Progress progress;
    private final Deque<Runnable> undo = new ArrayDeque<>();

    private Changes(Session session, Progress progress) {
        this.session = session;
        this.progress = progress;
    }

    static void allOrNothing(Session session, Progress progress, Consumer<Changes> work) {
        Changes changes = new Changes(session, progress);
        try {
            work.accept(changes);
        } catch (RuntimeException failed) {
            try {
                progress.shielded(() -> changes.undo.forEach(Runnable::run));
            } catch (Failure undoing) {
                undoing.addSuppressed(failed);
                String why = failed instanceof Failure ? failed.getMessage() : "The job was stopped.";
                throw new TableWriter.NotUndone(
                        why + " Forager could not undo its changes either (" + undoing.getMessage()
                                + ") No data was deleted. Run the job again to finish it.",
                        undoing);
            }
            throw failed;
        }
    }

    /** Notes the opposite first, since a change whose answer is lost may have been made. It must be harmless if not. */
    void make(String sql, Runnable opposite) {
        undo.push(opposite);
        progress.shielded(() -> session.execute(sql));
    }

    void make(String sql, String opposite) {
        make(sql, () -> session.execute(opposite));
    }

    void createDatabaseIfMissing(String database) {
        if (!session.catalog().databases().contains(database)) {
            make(
                    "CREATE DATABASE IF NOT EXISTS " + HIVE.name(database),
                    () -> session.writer().dropDatabaseIfEmpty(database));
        }
    }

    void rename(TableName from, TableName to) {
        make(renaming(from, to), () -> {
            if (session.catalog().find(from).isEmpty()) {
                session.execute(renaming(to, from));
            }
        });
    }

    private static String renaming(TableName from, TableName to) {
        return "ALTER TABLE " + HIVE.name(from) + " RENAME TO " + HIVE.name(to);
    }
}
