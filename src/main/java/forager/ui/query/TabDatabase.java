package forager.ui.query;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.SqlStatement;
import forager.engine.MissingTableException;
import forager.engine.Session;
import forager.engine.UserSession;
import java.util.function.Consumer;

/** Keeps a tab's session in the database that the tab shows. Only the tab's one running job may use it. */
final class TabDatabase {
    private final UserSession userSession;
    private final Consumer<String> show;
    /** Empty while it is not known where the session is. */
    private volatile String current = "";

    /** @param show is told when the session is in another database than the one that was wanted */
    TabDatabase(UserSession userSession, Consumer<String> show) {
        this.userSession = userSession;
        this.show = show;
    }

    /** @param wanted empty for wherever the session is */
    Session open(String wanted, Progress progress) {
        String known = current;
        current = "";
        Session session = userSession.open(progress);
        try {
            String before = known.isEmpty() ? session.catalog().currentDatabase() : known;
            if (wanted.isEmpty()) {
                arrive(before);
            } else {
                enter(session, before, wanted);
            }
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private void enter(Session session, String before, String wanted) {
        try {
            if (!wanted.equalsIgnoreCase(before)) {
                session.execute("USE " + session.dialect().quoteIdentifier(wanted));
            }
            current = wanted;
        } catch (MissingTableException gone) {
            arrive(before);
            throw new Failure(
                    "This tab's database, " + wanted + ", does not exist, so nothing was run. The tab is now in "
                            + before + ".",
                    gone);
        }
    }

    /** For after each statement. */
    void follow(String sql, Session session) {
        if (SqlStatement.of(sql, session.dialect()).changesDatabase()) {
            current = "";
            arrive(session.catalog().currentDatabase());
        }
    }

    private void arrive(String database) {
        current = database;
        show.accept(database);
    }

    String current() {
        return current;
    }
}
