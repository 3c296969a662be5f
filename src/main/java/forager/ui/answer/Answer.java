package forager.ui.answer;

import forager.results.ResultStore;
import forager.ui.common.Desk;
import java.util.List;
import javafx.beans.property.BooleanProperty;

/**
 * One statement's rows.
 *
 * @param database the session's current one when it ran
 * @param repeatable whether running it again now would ask the same question, and change nothing
 */
public record Answer(
        String title, String sql, String database, boolean repeatable, ResultStore store, BooleanProperty fetching) {
    public static void release(Desk desk, List<Answer> answers) {
        desk.inBackground(
                "Freeing rows", () -> answers.forEach(answer -> answer.store().release()));
    }
}
