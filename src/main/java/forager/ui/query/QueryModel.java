package forager.ui.query;

import forager.job.Ending;
import forager.script.Effect;
import forager.script.ScriptRun;
import forager.script.Variables;
import forager.ui.common.Request;
import forager.ui.common.Site;
import forager.warehouse.Conversation;
import forager.warehouse.Result;
import forager.warehouse.Session;
import forager.workbench.Drafts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The text is saved as it is typed, and the session lasts from one run to the next. */
public final class QueryModel {
    private static final int ROW_LIMIT = 10_000;

    final Site site;
    final StringProperty text = new SimpleStringProperty("");
    final BooleanProperty restored = new SimpleBooleanProperty();
    /** The last result that the script gave, if it gave any. */
    final Request<Optional<Result>> answer;

    private final Conversation conversation;
    private final Variables variables = new Variables(Map.of(), Map.of());
    private final Drafts drafts;
    private boolean saving;

    public QueryModel(Site site) {
        this.site = site;
        this.answer = Request.major(site.desk().jobs());
        this.conversation = site.warehouse().converse();
        this.drafts = site.desk().workbench().drafts();
        site.desk()
                .runMinor(
                        "Opening the query",
                        progress -> drafts.read(site.warehouse().name()),
                        draft -> {
                            text.set(draft);
                            restored.set(true);
                            text.addListener((observable, before, now) -> save());
                        });
    }

    /** One save at a time. Text typed meanwhile goes in the next. */
    private void save() {

        if (saving) {
            return;
        }
        saving = true;
        String sent = text.get();
        site.desk()
                .jobs()
                .start(
                        "Saving the query",
                        true,
                        progress -> {
                            drafts.save(site.warehouse().name(), sent);
                            return true;
                        },
                        ending -> {
                            saving = false;
                            if (ending instanceof Ending.Failed<?> failed) {
                                site.desk()
                                        .warn("The query's text could not be saved. "
                                                + failed.failure().getMessage());
                            } else if (!sent.equals(text.get())) {
                                save();
                            }
                        });
    }

    void run(String script) {
        if (answer.running().get()) {
            return;
        }
        answer.start("Query on " + site.title(), progress -> {
            ScriptRun statements = ScriptRun.prepare(script, site.warehouse().dialect(), variables);
            List<Result> results = new ArrayList<>();
            try (Session session = conversation.open(progress)) {
                statements.run(
                        progress,
                        (sql, last) -> Optional.of(session.query(sql, ROW_LIMIT))
                                .filter(result -> !result.columns().isEmpty())
                                .ifPresent(result -> {
                                    results.clear();
                                    results.add(result);
                                }));
            } finally {
                if (statements.statements().stream()
                        .anyMatch(statement -> Effect.of(statement.sql()) == Effect.WRITE)) {
                    site.desk().jobs().publish(site::tablesChanged);
                }
            }
            return results.stream().findFirst();
        });
    }
}
