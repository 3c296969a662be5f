package forager.ui.result;

import forager.present.results.ResultStore;
import forager.ui.common.AppContext;
import java.util.List;
import javafx.beans.property.BooleanProperty;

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
        ResultStore store,
        BooleanProperty fetching,
        boolean hasSecret) {
    public StatementResult(
            String title,
            String sql,
            String database,
            boolean repeatable,
            ResultStore store,
            BooleanProperty fetching) {
        this(title, sql, database, repeatable, store, fetching, false);
    }

    public static void release(AppContext app, List<StatementResult> answers) {
        app.inBackground(
                "Freeing rows", () -> answers.forEach(answer -> answer.store().release()));
    }
}
