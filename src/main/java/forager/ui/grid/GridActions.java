package forager.ui.grid;

import forager.core.data.Row;
import forager.present.results.ClipboardCells;
import forager.present.results.NumberDisplay;
import forager.present.results.Rows;
import forager.present.results.ShownRows;
import forager.ui.common.Controls;
import forager.ui.common.ViewContext;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyEvent;

/** Carries out a grid's commands on its selection, and takes its keys. */
final class GridActions {
    private final ViewContext context;
    private final GridViewModel model;
    private final Selection selection;
    private final Runnable focusFilter;
    private Optional<Consumer<Row>> rowOpener = Optional.empty();
    private Consumer<ShownRows> exporter = this::saveToFile;

    GridActions(ViewContext context, GridViewModel model, Runnable focusFilter) {
        this.context = context;
        this.model = model;
        this.selection = model.selection;
        this.focusFilter = focusFilter;
    }

    void onRowOpened(Consumer<Row> action) {
        rowOpener = Optional.of(action);
    }

    boolean opensRows() {
        return rowOpener.isPresent();
    }

    void onExport(Consumer<ShownRows> action) {
        exporter = action;
    }

    boolean canRun(GridCommand command) {
        boolean hasRows = model.size.get() > 0;
        return switch (command) {
            case COPY, COPY_WITH_HEADER, OPEN, KEEP_VALUE, EXCLUDE_VALUE ->
                hasRows && selection.range.get().isPresent();
            case SELECT_ALL, SELECT_COLUMN, SELECT_ROW -> hasRows;
            case COPY_FIGURES -> !model.summary.exact.get().isEmpty();
            case CLEAR_FILTER -> !model.filter.get().isEmpty();
            case HIDE -> model.selectedColumns().size() < model.layout.size();
            case SHOW_ALL -> !model.layout.hidden().isEmpty();
            case NEXT_FORMAT -> model.texts.isNumber(model.column());
            case EXPORT -> model.isSettled();
            default -> true;
        };
    }

    void run(GridCommand command) {
        if (!canRun(command)) {
            return;
        }
        switch (command) {
            case COPY, COPY_WITH_HEADER -> copy(command == GridCommand.COPY_WITH_HEADER);
            case COPY_FIGURES -> Controls.copy(model.summary.exact.get());
            case COPY_NAME -> Controls.copy(model.columns().get(model.column()).name());
            case OPEN -> model.row(selection.row()).ifPresent(rowOpener.orElse(this::showValue));
            case RECORD -> model.recordShown.set(!model.recordShown.get());
            case SELECT_ALL -> model.select(/* allRows= */ true, /* allColumns= */ true);
            case SELECT_COLUMN -> model.select(/* allRows= */ true, /* allColumns= */ false);
            case SELECT_ROW -> model.select(/* allRows= */ false, /* allColumns= */ true);
            case FILTER -> focusFilter.run();
            case CLEAR_FILTER -> model.filter.set("");
            case KEEP_VALUE, EXCLUDE_VALUE -> model.filterByValue(command == GridCommand.KEEP_VALUE);
            case SORT_ASCENDING, SORT_DESCENDING ->
                model.toggleSort(model.column(), command == GridCommand.SORT_DESCENDING);
            case MOVE_LEFT -> model.layout.shift(model.column(), -1);
            case MOVE_RIGHT -> model.layout.shift(model.column(), 1);
            case HIDE -> model.layout.hide(model.selectedColumns());
            case SHOW_ALL -> model.layout.show(model.layout.hidden());
            case FREEZE -> model.layout.toggleFrozen(model.column());
            case NEXT_FORMAT ->
                model.texts.display(
                        model.selectedColumns(),
                        switch (model.texts.display(model.column())) {
                            case READABLE -> NumberDisplay.EXACT;
                            case EXACT -> NumberDisplay.PERCENT;
                            case PERCENT -> NumberDisplay.READABLE;
                        });
            case EXPORT -> exporter.accept(model.shownRows());
        }
    }

    /**
     * Returns whether the key is one of the grid's.
     *
     * @param page the number of rows in sight
     */
    boolean press(KeyEvent event, int page) {
        Optional<GridCommand> command = Stream.of(GridCommand.values())
                .filter(each -> each.keys().match(event))
                .findFirst();
        command.ifPresent(this::run);
        return command.isPresent() || move(event, page);
    }

    private boolean move(KeyEvent event, int page) {
        int far = model.size.get() + model.layout.size();
        int step = event.isShortcutDown() ? far : 1;
        int down = switch (event.getCode()) {
            case UP -> -step;
            case DOWN -> step;
            // With Ctrl, these go to another tab.
            case PAGE_UP -> event.isShortcutDown() ? 0 : -page;
            case PAGE_DOWN -> event.isShortcutDown() ? 0 : page;
            case HOME -> event.isShortcutDown() ? -far : 0;
            case END -> event.isShortcutDown() ? far : 0;
            default -> 0;
        };
        int right = switch (event.getCode()) {
            case LEFT -> -step;
            case RIGHT -> step;
            case HOME -> -far;
            case END -> far;
            default -> 0;
        };
        if (down == 0 && right == 0) {
            return false;
        }
        model.moveBy(down, right, event.isShiftDown());
        return true;
    }

    private void copy(boolean withHeader) {
        Rows rows = model.shown().select(model.selectedColumns());
        selection.range.get().ifPresent(selected -> {
            var range = new ClipboardCells.Range(
                    selected.firstRow(), selected.lastRow(), 0, rows.columns().size() - 1);
            var clipboard = Clipboard.getSystemClipboard();
            context.scope()
                    .runMinor(
                            "Copy",
                            progress -> ClipboardCells.of(rows, range, withHeader, progress),
                            copied -> clipboard.setContent(
                                    Map.of(DataFormat.PLAIN_TEXT, copied.text(), DataFormat.HTML, copied.html())));
        });
    }

    void showValue(Row row) {
        ValueDialog.show(context.dialogs(), model.columns().get(model.column()), row, model.column());
    }

    private void saveToFile(ShownRows rows) {
        context.rowSaver()
                .save(
                        "shown_rows",
                        rows.source(),
                        file -> model.notice.set("Saved " + rows.describe() + " to " + file));
    }
}
