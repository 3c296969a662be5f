package forager.ui.query;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.problem;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.showOnly;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;

import atlantafx.base.theme.Styles;
import forager.core.job.Failure;
import forager.present.chart.Labels;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.ColumnPane;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import forager.ui.export.ExportDialog;
import forager.ui.result.ResultViews;
import forager.ui.result.StatementResult;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** Below the editor: the rows or the chart of a result, how the run is doing, or the history. */
final class ResultsView extends ColumnPane {
    private enum ViewMode {
        ROWS,
        CHART,
        HISTORY
    }

    private final QueryViewModel model;
    private final Function<StatementResult, ResultViews> resultViews;
    private final ObjectProperty<ViewMode> mode = new SimpleObjectProperty<>(ViewMode.ROWS);
    private final ObjectProperty<StatementResult> chosen = new SimpleObjectProperty<>();
    private final Map<StatementResult, ResultViews> views = new HashMap<>();
    private final StackPane body = new StackPane();
    private final HistoryView history;
    private final Node status;
    private final StringProperty stopped = new SimpleStringProperty("");

    ResultsView(QueryViewModel model, ViewContext context, Function<StatementResult, ResultViews> resultViews) {
        super("results");
        this.model = model;
        this.resultViews = resultViews;
        this.history = new HistoryView(model.history, context);
        Node idle = Placeholders.empty(
                Feather.TERMINAL, "No result yet", "Run takes the selection, or else the statement at the caret.");
        Node noRows = Placeholders.empty(Feather.CHECK_CIRCLE, "Done", "There are no rows to show.");
        Function<Optional<String>, Node> outcome = plan -> plan.isPresent() ? named("plan", code(plan.get())) : noRows;
        this.status = new AsyncPane<>(model.run, idle, outcome, model::runAgain);
        Button export = ExportDialog.opener(model.export, context, () -> model.exportable(chosen.get()));
        Node results = spoken("Result", choice("result-choice", model.results, chosen, StatementResult::title));
        Button back =
                button("last-result", "Back to the last result", () -> model.resultsInFront.set(true), Styles.FLAT);
        BooleanBinding any = Bindings.isNotEmpty(model.results);
        Node bar = row(
                segments(
                        List.of(ViewMode.values()),
                        mode,
                        each -> Labels.title(each.name().toLowerCase(Locale.ROOT))),
                shownIf(Bindings.size(model.results).greaterThan(1), results),
                shownIf(any.and(model.resultsInFront.or(model.run.running()).not()), back),
                ExportDialog.outcome(model.export),
                spacer(),
                shownIf(
                        any,
                        button("explore-result", "Explore", Feather.PIE_CHART, () -> explore(context), Styles.FLAT)),
                shownIf(any, disabledIf(model.busy, export)));
        body.setMinHeight(0);
        add(bar, problem(stopped), message(model.run.warnings(), "banner", "warnings"), growing(body));
        model.results.subscribe(this::resultsChanged);
        model.run.state().subscribe(state -> {
            if (state instanceof AsyncState.Running && mode.get() == ViewMode.HISTORY) {
                mode.set(ViewMode.ROWS);
            }
            show();
        });
        model.resultsInFront.subscribe((before, now) -> show());
        mode.subscribe((before, now) -> show());
        chosen.subscribe((before, now) -> show());
    }

    private void explore(ViewContext context) {
        try {
            context.navigator()
                    .explore(chosen.get()
                            .subject(context.connection().warehouse().dialect()));
        } catch (Failure e) {
            context.dialogs().showFailure("This result cannot be explored", e);
        }
    }

    private void resultsChanged() {
        views.forEach((result, built) -> {
            if (!model.results.contains(result)) {
                built.close();
            }
        });
        views.keySet().retainAll(model.results);
        // Later, because the drop-down list resets its value when its items change.
        Platform.runLater(
                () -> model.results.stream().reduce((earlier, later) -> later).ifPresent(chosen::set));
        show();
    }

    private void show() {
        StatementResult result = chosen.get();
        boolean hasResult = result != null && model.results.contains(result) && model.resultsInFront.get();
        stopped.set(hasResult ? model.run.problem().getValue() : "");
        Node content;
        if (mode.get() == ViewMode.HISTORY) {
            history.refresh();
            content = history;
        } else if (!hasResult) {
            content = status;
        } else {
            ResultViews built = views.computeIfAbsent(result, resultViews);
            content = mode.get() == ViewMode.CHART ? built.chart() : built.rows("result");
        }
        showOnly(body, content);
    }
}
