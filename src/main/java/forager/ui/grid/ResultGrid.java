package forager.ui.grid;

import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.whileShown;

import atlantafx.base.theme.Styles;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.present.chart.Labels;
import forager.present.results.ResultStore;
import forager.present.results.ShownRows;
import forager.ui.common.ViewContext;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Rows, over a line that filters them and says how many there are. */
public final class ResultGrid extends VBox {
    private final GridViewModel model;
    private final GridActions actions;
    private final GridTable rows;
    private final GridLine line;

    public ResultGrid(ViewContext context, Result result) {
        this(context, result, Labels.NONE, row -> false);
    }

    public ResultGrid(ViewContext context, Result result, Labels labels, Predicate<Row> flagged) {
        this(
                context,
                GridViewModel.of(context.scope(), context.app().workbench().home(), result, labels),
                flagged);
        rows.table.setPrefHeight(Math.min(
                334,
                GridTable.HEADER_HEIGHT
                        + 6
                        + GridTable.ROW_HEIGHT * Math.max(2, result.rows().size())));
    }

    /** With its rows numbered, and taken in as they arrive. */
    public ResultGrid(ViewContext context, ResultStore store, ObservableBooleanValue fetching) {
        this(context, GridViewModel.of(context.scope(), store, fetching), row -> false);
        rows.numberRows();
        whileShown(this, model::refresh);
    }

    private ResultGrid(ViewContext context, GridViewModel model, Predicate<Row> flagged) {
        this.model = model;
        this.actions = new GridActions(context, model, this::focusFilter);
        GridMenus menus = new GridMenus(model, actions);
        this.rows = new GridTable(model, actions, menus, flagged);
        this.line = new GridLine(model, actions, menus, rows.table);
        rows.setMinWidth(0);
        HBox body = new HBox(growing(rows));
        model.recordShown.subscribe((before, shown) -> {
            if (body.getChildren().size() == 1) {
                body.getChildren().add(recordForm());
            }
            rows.table.requestFocus();
        });
        getChildren()
                .addAll(
                        growing(body),
                        message(model.problem, Styles.DANGER, Styles.TEXT_SMALL, "grid-problem"),
                        message(model.notice, Styles.SUCCESS, Styles.TEXT_SMALL, "grid-notice"),
                        line);
    }

    private Node recordForm() {
        RecordForm form = new RecordForm(model, actions);
        form.prefWidthProperty().bind(widthProperty().map(width -> Math.min(420, width.doubleValue() * 0.45)));
        form.minWidthProperty().bind(form.prefWidthProperty());
        return shownIf(model.recordShown, form);
    }

    private void focusFilter() {
        line.focusFilter();
    }

    /** Is told of a double click or Enter on a row, which then no longer opens the value. */
    public void onRowOpened(Consumer<Row> action) {
        actions.onRowOpened(action);
    }

    /** Takes over "Export the shown rows", which otherwise asks for a file. */
    public void onExport(Consumer<ShownRows> action) {
        actions.onExport(action);
    }

    /** Shows a line under the rows, until they are sorted or filtered again. */
    public void tell(String notice) {
        model.notice.set(notice);
    }

    public ShownRows shownRows() {
        return model.shownRows();
    }

    /** Gives the keyboard to the rows. */
    @Override
    public void requestFocus() {
        rows.table.requestFocus();
    }
}
