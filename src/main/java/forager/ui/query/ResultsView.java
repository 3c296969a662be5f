package forager.ui.query;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.problem;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.showOnly;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.job.Failure;
import forager.present.chart.Labels;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.ColumnPane;
import forager.ui.common.Focus;
import forager.ui.common.Placeholders;
import forager.ui.common.Scope;
import forager.ui.common.ViewContext;
import forager.ui.export.ExportDialog;
import forager.ui.result.ResultViews;
import forager.ui.result.StatementResult;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Below the editor: the rows or the chart of a result, two results compared, how the run is doing, or the history. */
final class ResultsView extends ColumnPane {
    private static final int NARROW = 760;

    private enum ViewMode {
        ROWS,
        CHART,
        COMPARE,
        HISTORY
    }

    private final QueryViewModel model;
    private final ViewContext context;
    private final Function<StatementResult, ResultViews> resultViews;
    private final Runnable focusEditor;
    private final ObjectProperty<ViewMode> mode = new SimpleObjectProperty<>(ViewMode.ROWS);
    private final Map<ResultTab, ResultViews> views = new HashMap<>();
    private final StackPane body = new StackPane();
    private final HistoryView history;
    private final Node status;
    private final StringProperty stopped = new SimpleStringProperty("");
    private final BooleanProperty hasResult = new SimpleBooleanProperty();
    private Scope comparing;
    private @Nullable Node comparison;

    ResultsView(
            QueryViewModel model,
            ViewContext context,
            Function<StatementResult, ResultViews> resultViews,
            Runnable focusEditor) {
        super("results");
        this.model = model;
        this.context = context;
        this.resultViews = resultViews;
        this.focusEditor = focusEditor;
        this.comparing = context.scope().child();
        this.history = new HistoryView(model.history, context);
        Node idle = Placeholders.empty(
                Feather.TERMINAL, "No result yet", "Run takes the selection, or else the statement at the caret.");
        Node noRows = Placeholders.empty(Feather.CHECK_CIRCLE, "Done", "There are no rows to show.");
        this.status = new AsyncPane<>(
                model.run, idle, plans -> plans.isEmpty() ? noRows : new PlanView(plans), model::runAgain);
        // Cancel and Try again vanish once they are pressed.
        status.addEventFilter(ActionEvent.ACTION, event -> {
            if (event.getTarget() instanceof Button) {
                focusEditor.run();
            }
        });
        body.setMinSize(0, 0);
        setMinWidth(0);
        add(
                bar(),
                ExportDialog.outcome(model.export),
                problem(stopped),
                message(model.results.note, Styles.WARNING, Styles.TEXT_SMALL),
                message(model.run.warnings(), "banner", "warnings"),
                growing(body));
        model.results.all.subscribe(this::resultsChanged);
        model.run.state().subscribe(state -> {
            if (state instanceof AsyncState.Running) {
                showResult();
            }
            show();
        });
        model.resultsInFront.subscribe((before, now) -> show());
        model.results.chosen.subscribe((before, now) -> show());
        mode.subscribe((before, now) -> show());
    }

    private Node bar() {
        Button export = ExportDialog.opener(
                model.export,
                context,
                () -> model.exportable(model.results.chosen.get().orElseThrow()));
        Button explore = button("explore-result", "Explore", Feather.PIE_CHART, this::explore, Styles.FLAT);
        Button pin = button("pin-result", "", Feather.PAPERCLIP, model.results::togglePin, Styles.FLAT);
        pin.textProperty()
                .bind(model.results
                        .chosen
                        .flatMap(chosen -> chosen.map(tab -> tab.pinned).orElseGet(SimpleBooleanProperty::new))
                        .map(pinned -> pinned ? "Unpin" : "Pin"));
        pin.setTooltip(new Tooltip(
                EditorCommand.PIN.withKeys("A pinned result stays through later runs, to be compared with them")));
        explore.setTooltip(new Tooltip("Explore"));
        export.setTooltip(new Tooltip("Export"));
        widthProperty()
                .subscribe(width -> Stream.of(pin, explore, export)
                        .forEach(button -> button.setContentDisplay(
                                width.doubleValue() < NARROW ? ContentDisplay.GRAPHIC_ONLY : ContentDisplay.LEFT)));
        return styled(
                row(
                        segments(
                                List.of(ViewMode.values()),
                                mode,
                                each -> Labels.title(each.name().toLowerCase(Locale.ROOT))),
                        growing(new StackPane(shownIf(
                                Bindings.isNotEmpty(model.results.all), new ResultStrip(model, this::showResult)))),
                        shownIf(hasResult, new HBox(pin, explore, disabledIf(model.busy, export)))),
                "compact-bar",
                "result-bar");
    }

    /** Gives the keyboard to the main control of what is shown. */
    void focus() {
        Stream.of(".table-view", ".tree-table-view", ".list-view", "*")
                .flatMap(selector -> body.lookupAll(selector).stream())
                .filter(node -> node.isFocusTraversable()
                        && !node.isDisabled()
                        && Stream.iterate(node, Objects::nonNull, Node::getParent)
                                .allMatch(Node::isVisible))
                .findFirst()
                .ifPresent(Node::requestFocus);
    }

    private void showResult() {
        if (mode.get() == ViewMode.HISTORY || mode.get() == ViewMode.COMPARE) {
            mode.set(ViewMode.ROWS);
        }
    }

    private void explore() {
        try {
            context.navigator()
                    .explore(model.results
                            .chosen
                            .get()
                            .orElseThrow()
                            .result
                            .subject(context.connection().warehouse().dialect()));
        } catch (Failure e) {
            context.dialogs().showFailure("This result cannot be explored", e);
        }
    }

    private void resultsChanged() {
        views.forEach((result, built) -> {
            if (!model.results.all.contains(result)) {
                built.close();
            }
        });
        views.keySet().retainAll(model.results.all);
        show();
    }

    private void show() {
        if (context.scope().isClosed()) {
            return;
        }
        Optional<ResultTab> result =
                model.results.chosen.get().filter(tab -> model.resultsInFront.get() && model.results.all.contains(tab));
        hasResult.set(result.isPresent() && (mode.get() == ViewMode.ROWS || mode.get() == ViewMode.CHART));
        stopped.set(
                result.isPresent() && !result.get().outlived
                        ? model.run.problem().getValue()
                        : "");
        if (comparison != null
                && (mode.get() != ViewMode.COMPARE || model.run.running().get())) {
            comparing = comparing.renew();
            comparison = null;
        }
        Node content = switch (mode.get()) {
            case ROWS -> result.map(tab -> viewsOf(tab).rows("result")).orElse(status);
            case CHART -> result.map(tab -> viewsOf(tab).chart()).orElse(status);
            case COMPARE -> model.run.running().get() ? status : comparison();
            case HISTORY -> {
                history.refresh();
                yield history;
            }
        };
        if (Focus.isWithin(body) && !body.getChildren().contains(content)) {
            focusEditor.run();
        }
        showOnly(body, content);
    }

    private ResultViews viewsOf(ResultTab tab) {
        return views.computeIfAbsent(tab, any -> resultViews.apply(tab.result));
    }

    private Node comparison() {
        if (model.results.all.size() < 2) {
            return Placeholders.empty(
                    Feather.COLUMNS,
                    "It takes two results to compare",
                    "Pin a result and run another query, or run a script that has two.");
        }
        if (comparison == null) {
            comparison =
                    new ComparisonView(model.compare(comparing), List.copyOf(model.results.all), context.in(comparing));
        }
        return comparison;
    }
}
