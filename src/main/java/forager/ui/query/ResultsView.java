package forager.ui.query;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;

import atlantafx.base.theme.Styles;
import forager.present.chart.Labels;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.export.ExportDialog;
import forager.ui.result.ResultViews;
import forager.ui.result.StatementResult;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Below the editor: the rows or the chart of a result, how the run is doing, or the history. */
final class ResultsView extends VBox {
    private enum Face {
        ROWS,
        CHART,
        HISTORY
    }

    private final QueryViewModel model;
    private final Navigator navigator;
    private final ObjectProperty<Face> face = new SimpleObjectProperty<>(Face.ROWS);
    private final ObjectProperty<StatementResult> chosen = new SimpleObjectProperty<>();
    private final Map<StatementResult, ResultViews> faces = new HashMap<>();
    private final StackPane body = new StackPane();
    private final HistoryView history;
    private final Node status;
    private final StringProperty stopped = new SimpleStringProperty("");

    ResultsView(QueryViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        this.history = new HistoryView(model.site.app(), navigator);
        this.status = new AsyncPane<>(
                model.run,
                () -> Placeholders.empty(
                        Feather.TERMINAL,
                        "No result yet",
                        "Run takes the selection, or else the statement at the caret."),
                plan -> plan.<Node>map(text -> named("plan", code(text)))
                        .orElseGet(
                                () -> Placeholders.empty(Feather.CHECK_CIRCLE, "Done", "There are no rows to show.")),
                model::runAgain);
        Button export = ExportDialog.opener(model.export, () -> model.exportable(chosen.get()));
        export.disableProperty().bind(model.busy);
        body.setMinHeight(0);
        getChildren()
                .addAll(
                        row(
                                segments(
                                        List.of(Face.values()),
                                        face,
                                        each -> Labels.title(each.name().toLowerCase(Locale.ROOT))),
                                shownIf(
                                        Bindings.size(model.answers).greaterThan(1),
                                        spoken(
                                                "Result",
                                                choice("answer", model.answers, chosen, StatementResult::title))),
                                shownIf(
                                        model.answersInFront
                                                .not()
                                                .and(Bindings.isNotEmpty(model.answers))
                                                .and(model.run.running().not()),
                                        named(
                                                "last-result",
                                                button(
                                                        "Back to the last result",
                                                        () -> model.answersInFront.set(true),
                                                        Styles.FLAT))),
                                ExportDialog.outcome(model.export),
                                spacer(),
                                shownIf(Bindings.isNotEmpty(model.answers), export)),
                        message(stopped, Styles.DANGER, "problem"),
                        message(model.run.warnings(), "banner", "warnings"),
                        growing(body));
        getStyleClass().add("answers");
        model.answers.subscribe(this::answersChanged);
        model.run.state().subscribe(state -> {
            if (state instanceof AsyncState.Running && face.get() == Face.HISTORY) {
                face.set(Face.ROWS);
            }
            show();
        });
        model.answersInFront.subscribe((before, now) -> show());
        face.subscribe((before, now) -> show());
        chosen.subscribe((before, now) -> show());
    }

    private void answersChanged() {
        faces.forEach((answer, built) -> {
            if (!model.answers.contains(answer)) {
                built.close();
            }
        });
        faces.keySet().retainAll(model.answers);
        // After the list of choices has heard of the change.
        Platform.runLater(
                () -> model.answers.stream().reduce((earlier, later) -> later).ifPresent(chosen::set));
        show();
    }

    private void show() {
        StatementResult answer = chosen.get();
        boolean answered = answer != null && model.answers.contains(answer) && model.answersInFront.get();
        stopped.set(answered ? model.run.problem().getValue() : "");
        Node content;
        if (face.get() == Face.HISTORY) {
            history.refresh();
            content = history;
        } else if (!answered) {
            content = status;
        } else {
            ResultViews built = faces.computeIfAbsent(answer, each -> new ResultViews(model.site, each));
            content = face.get() == Face.CHART ? built.chart(navigator) : built.rows("result");
        }
        if (!body.getChildren().contains(content)) {
            body.getChildren().setAll(content);
        }
    }
}
