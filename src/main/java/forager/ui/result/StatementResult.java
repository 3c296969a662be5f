package forager.ui.result;

import forager.core.job.Failure;
import forager.core.sql.Redaction;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.feature.cube.Subject;
import forager.present.results.ResultStore;
import forager.ui.common.Scope;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/**
 * One statement's rows.
 *
 * @param database the session's current one when it ran
 * @param repeatable whether running it again now would ask the same question, and change nothing
 * @param hasSecret whether a secret variable's value was put into the SQL
 */
public record StatementResult(
        String title,
        String sql,
        String database,
        boolean repeatable,
        boolean hasSecret,
        ResultStore store,
        BooleanProperty fetching) {
    /** Of a query that Forager wrote, which an export never runs again. */
    public static StatementResult of(String sql, String database, ResultStore store) {
        BooleanProperty fetching = new SimpleBooleanProperty(true);
        return new StatementResult("", sql, database, /* repeatable= */ false, /* hasSecret= */ false, store, fetching);
    }

    /** Its query, for Explore, which runs it again in a session of its own and keeps its text. */
    public Subject subject(SqlDialect dialect) {
        SqlStatement statement = SqlStatement.of(sql, dialect);
        if (!statement.isQuery() || statement.kind() != StatementKind.READ) {
            throw new Failure(
                    "Explore takes a query that only reads, and uses none of the server's variables. Keep the rows locally with Export, and explore that table.");
        }
        if (hasSecret || !Redaction.of(sql, dialect).text().equals(sql)) {
            throw new Failure(
                    "The query seems to hold a password or a key, which Forager does not write into a dashboard.");
        }
        return Subject.ofQuery(database, sql);
    }

    /** Frees the rows once the owner closes. It waits for the tab's jobs, because an export may be reading them. */
    public void releaseWith(Scope owner, Scope tab) {
        owner.onClose(() -> tab.whenIdle(() -> release(tab)));
    }

    public void release(Scope scope) {
        scope.inBackground("Freeing rows", store::release);
    }
}
