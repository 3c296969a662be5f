package forager.ui.dashboard;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.follow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.linkButton;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.problem;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.engine.Partition;
import forager.feature.dashboard.Dashboard;
import forager.ui.common.AsyncPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.Controls;
import forager.ui.common.Form;
import forager.ui.common.Placeholders;
import forager.ui.common.Titled;
import forager.ui.common.ViewContext;
import forager.ui.export.ExportDialog;
import forager.ui.export.ExportViewModel;
import forager.ui.grid.ResultGrid;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Explore screen. */
public final class DashboardView extends ColumnPane implements Titled {
    private final DashboardViewModel model;
    private final SelectionViewModel selection;
    private final ViewContext context;
    private final HBox headlines = named("dashboard-headlines", styled(row(), "dashboard-headlines"));
    private final TileGrid tiles = new TileGrid();
    private final StackPane body = new StackPane();
    private final Node charts;
    private final Node pivot;
    private final Node rows;
    private final Node opening;

    public DashboardView(
            DashboardViewModel model, SelectionViewModel selection, ViewContext context, ExportViewModel export) {
        super("dashboard");
        this.model = model;
        this.selection = selection;
        this.context = context;
        CountsViewModel counts = model.counts;
        DashboardTools tools = new DashboardTools(model, selection, context, export);
        Label notes = message(
                counts.dashboard.map(shown -> shown.map(Dashboard::notes).orElse("")), "dashboard-notes");
        this.charts = styled(
                scrolling(new VBox(10, notes, shownIf(Bindings.isNotEmpty(headlines.getChildren()), headlines), tiles)),
                "dashboard-page");
        this.pivot = new PivotView(model, context);
        this.rows = rows(export);
        this.opening = new AsyncPane<>(counts.check, done -> new Region());
        if (!model.inTableTab) {
            getStyleClass().add("page");
            add(heading());
        }
        body.setMinHeight(0);
        body.setPrefHeight(0);
        add(
                tools,
                problem(model.problem),
                new DashboardStatus(model),
                message(counts.leftOut, "banner"),
                message(model.done, Styles.SUCCESS, Styles.TEXT_SMALL),
                ExportDialog.outcome(export),
                growing(body));

        follow(this, model.answers, answers -> answers.ifPresent(this::show));
        Stream.<ObservableValue<?>>of(model.page, counts.dashboard, counts.unseen, counts.analysis)
                .forEach(value -> follow(this, value, now -> showPage()));
        model.page.subscribe((before, now) -> {
            if (now == DashboardViewModel.Page.ROWS && selection.rows.isIdle()) {
                selection.fetchRows();
            }
        });
        Map.<String, Runnable>of(
                        "Shortcut+Z",
                        model::undo,
                        "Shortcut+Y",
                        model::redo,
                        "Shortcut+Shift+Z",
                        model::redo,
                        "Shortcut+S",
                        tools::askToSave)
                .forEach((keys, action) -> addEventHandler(KeyEvent.KEY_PRESSED, event -> {
                    if (KeyCombination.valueOf(keys).match(event)
                            && counts.dashboard.get().isPresent()) {
                        event.consume();
                        action.run();
                    }
                }));
    }

    @Override
    public ObservableValue<String> title() {
        return model.counts.dashboard.map(shown -> shown.map(Dashboard::heading).orElse("Explore"));
    }

    public void showOnly(Partition partition) {
        model.whenOpen(() -> model.showOnly(partition));
    }

    public void showColumn(String name) {
        model.whenOpen(() -> model.showColumn(name));
    }

    /** It names what it really reads, whatever its title says. */
    private Node heading() {
        Label reads = label(
                model.counts.dashboard.map(
                        shown -> shown.map(each -> "Reads " + each.subject().name() + " on "
                                        + context.connection().title())
                                .orElse("")),
                Styles.TEXT_MUTED);
        Button source = linkButton(
                "Show what it reads",
                () -> model.dashboard()
                        .subject()
                        .tableName()
                        .ifPresentOrElse(
                                context.navigator()::table,
                                () -> context.navigator()
                                        .query(model.dashboard().subject().query())));
        Button other = linkButton(
                "Read another table…",
                () -> Form.askForName(
                        context.dialogs(),
                        "Show these tiles for another table",
                        "Read it",
                        "",
                        model::readAnotherTable));
        return row(
                label(title(), Styles.TITLE_4),
                named("dashboard-reads", reads),
                spacer(),
                shownIf(model.counts.dashboard.map(Optional::isPresent), source),
                other);
    }

    private Node rows(ExportViewModel export) {
        Node unasked = Placeholders.empty(
                Feather.LIST,
                "The selection has changed",
                "Its rows are read from " + context.connection().title() + ".",
                button("fetch-selection", "Show its rows", selection::fetchRows, Styles.ACCENT));
        Node tools = row(
                button(
                        "selection-sql",
                        "Open in editor",
                        Feather.TERMINAL,
                        () -> selection.withSql(context.navigator()::query),
                        Styles.FLAT),
                ExportDialog.opener(export, context, selection::exportable));
        return new VBox(
                4,
                tools,
                growing(new AsyncPane<>(
                        selection.rows,
                        unasked,
                        result -> named("selected-rows", new ResultGrid(context, result)),
                        selection::fetchRows)));
    }

    private void showPage() {
        CountsViewModel counts = model.counts;
        if (counts.unseen.get().isPresent()) {
            body.getChildren()
                    .setAll(named(
                            "unseen-query",
                            code(counts.unseen.get().get().reads().query())));
        } else if (counts.dashboard.get().isEmpty()) {
            Controls.showOnly(body, opening);
        } else if (model.page.get() == DashboardViewModel.Page.CHARTS
                && model.dashboard().tiles().isEmpty()) {
            boolean counted = counts.analysis.get().isPresent();
            body.getChildren()
                    .setAll(Placeholders.empty(
                            Feather.PIE_CHART,
                            counted ? "No tiles" : "Not read yet",
                            counted
                                    ? "Ids, free text and columns with one value get no tile by themselves."
                                    : "The tiles are proposed from the first rows.",
                            button("Add a tile", () -> TileDialog.add(model, context.dialogs()))));
        } else {
            Controls.showOnly(
                    body,
                    switch (model.page.get()) {
                        case CHARTS -> charts;
                        case PIVOT -> pivot;
                        case ROWS -> rows;
                    });
        }
    }

    private void show(DashboardViewModel.Answers answers) {
        if (model.page.get() == DashboardViewModel.Page.ROWS && selection.rows.isIdle() && model.counts.isCheap()) {
            selection.fetchRows();
        }
        while (headlines.getChildren().size() > answers.headlines().size()) {
            headlines.getChildren().remove(answers.headlines().size());
        }
        for (int i = 0; i < answers.headlines().size(); i++) {
            if (i == headlines.getChildren().size()) {
                headlines.getChildren().add(new HeadlineCard(model));
            }
            ((HeadlineCard) headlines.getChildren().get(i))
                    .show(answers.headlines().get(i), answers.dashboard());
        }
        tiles.show(
                answers,
                index -> new TileView(
                        model,
                        selection,
                        context,
                        index,
                        answers.dashboard().tiles().get(index)));
    }
}
