package forager.ui.result;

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

    /** Frees the rows once the owner closes. It waits for the tab's jobs, because an export may be reading them. */
    public void releaseWith(Scope owner, Scope tab) {
        owner.onClose(() -> tab.whenIdle(() -> release(tab)));
    }

    public void release(Scope scope) {
        scope.inBackground("Freeing rows", store::release);
    }
}
