package forager.ui.grid;

import forager.core.data.Column;
import forager.present.results.ClipboardCells;
import forager.present.results.Rows;
import forager.ui.common.Controls;
import forager.ui.common.ViewContext;
import java.util.List;
import java.util.Map;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;

/** The keys and the menu of a grid. */
record GridActions(
        ViewContext context,
        GridViewModel model,
        TableView<Integer> table,
        Selection selection,
        List<TableColumn<Integer, Integer>> columns) {
    private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");
    private static final KeyCombination COPY_WITH_HEADER = KeyCombination.valueOf("Shortcut+Shift+C");
    private static final KeyCombination ALL = KeyCombination.valueOf("Shortcut+A");

    void install() {
        table.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (model.size.get() > 0 && press(event)) {
                event.consume();
            }
        });
        table.setContextMenu(new ContextMenu(
                Controls.menuItem("Copy", () -> copy(/* withHeader= */ false)),
                Controls.menuItem("Copy with the header", () -> copy(/* withHeader= */ true)),
                Controls.menuItem("Select all", this::selectAll),
                Controls.menuItem("Open the value", this::open),
                Controls.menuItem("Sort ascending", () -> sort(TableColumn.SortType.ASCENDING)),
                Controls.menuItem("Sort descending", () -> sort(TableColumn.SortType.DESCENDING))));
    }

    private boolean press(KeyEvent event) {
        if (COPY.match(event) || COPY_WITH_HEADER.match(event)) {
            copy(event.isShiftDown());
        } else if (ALL.match(event)) {
            selectAll();
        } else if (event.getCode() == KeyCode.ENTER && !event.isShortcutDown()) {
            open();
        } else {
            return move(event);
        }
        return true;
    }

    private boolean move(KeyEvent event) {
        int far = model.size.get() + columns.size();
        int step = event.isShortcutDown() ? far : 1;
        int page = Math.max(1, (int) (table.getHeight() / ResultGrid.ROW_HEIGHT) - 2);
        int down = switch (event.getCode()) {
            case UP -> -step;
            case DOWN -> step;
            case PAGE_UP -> -page;
            case PAGE_DOWN -> page;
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
        selection.moveTo(
                Math.max(0, Math.min(model.size.get() - 1, selection.row() + down)),
                Math.max(0, Math.min(columns.size() - 1, selection.column() + right)),
                event.isShiftDown());
        if (table.lookup(".virtual-flow") instanceof javafx.scene.control.skin.VirtualFlow<?> flow) {
            flow.scrollTo(selection.row());
        }
        table.scrollToColumn(columns.get(selection.column()));
        return true;
    }

    private void sort(TableColumn.SortType type) {
        TableColumn<Integer, Integer> column = columns.get(Math.max(0, selection.column()));
        column.setSortType(type);
        table.getSortOrder().setAll(List.of(column));
    }

    private void selectAll() {
        if (model.size.get() > 0) {
            selection.moveTo(model.size.get() - 1, columns.size() - 1, /* extend= */ false);
            selection.moveTo(0, 0, /* extend= */ true);
        }
    }

    private void copy(boolean withHeader) {
        Rows rows = model.shown();
        selection.range.get().ifPresent(range -> {
            var clipboard = Clipboard.getSystemClipboard();
            context.scope()
                    .runMinor(
                            "Copy",
                            progress -> ClipboardCells.of(rows, range, withHeader, progress),
                            copied -> clipboard.setContent(
                                    Map.of(DataFormat.PLAIN_TEXT, copied.text(), DataFormat.HTML, copied.html())));
        });
    }

    void open() {
        if (selection.range.get().isPresent()) {
            Column column = model.columns().get(selection.column());
            model.row(selection.row())
                    .ifPresent(row -> ValueDialog.show(context.dialogs(), column, row, selection.column()));
        }
    }
}
