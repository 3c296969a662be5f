package forager.ui.grid;

import forager.present.results.NumberDisplay;
import forager.ui.common.Controls;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;

/** The menus of a cell, of a header and of the whole grid. Each is made when it opens. */
final class GridMenus {
    private static final int LISTED_HIDDEN = 25;

    private final GridViewModel model;
    private final GridActions actions;
    private Optional<ContextMenu> open = Optional.empty();

    GridMenus(GridViewModel model, GridActions actions) {
        this.model = model;
        this.actions = actions;
    }

    List<MenuItem> ofCell() {
        boolean isNull = model.row(model.selection.row())
                .filter(row -> row.get(model.column()) == null)
                .isPresent();
        return List.of(
                item(GridCommand.COPY),
                item(GridCommand.COPY_WITH_HEADER),
                item(GridCommand.COPY_FIGURES),
                new SeparatorMenuItem(),
                titled(item(GridCommand.KEEP_VALUE), isNull ? "Filter by NULL" : GridCommand.KEEP_VALUE.title),
                titled(item(GridCommand.EXCLUDE_VALUE), isNull ? "Exclude NULL" : GridCommand.EXCLUDE_VALUE.title),
                item(GridCommand.CLEAR_FILTER),
                new SeparatorMenuItem(),
                titled(item(GridCommand.OPEN), actions.opensRows() ? "Open" : GridCommand.OPEN.title),
                ticked(GridCommand.RECORD, model.recordShown.get()),
                new SeparatorMenuItem(),
                submenu(
                        "Select",
                        List.of(
                                item(GridCommand.SELECT_ALL),
                                item(GridCommand.SELECT_COLUMN),
                                item(GridCommand.SELECT_ROW))),
                submenu("Column", ofHeader()),
                item(GridCommand.EXPORT));
    }

    List<MenuItem> ofHeader() {
        int column = model.column();
        Optional<Boolean> descending = model.descending(column);
        return List.of(
                ticked(GridCommand.SORT_ASCENDING, descending.equals(Optional.of(false))),
                ticked(GridCommand.SORT_DESCENDING, descending.equals(Optional.of(true))),
                new SeparatorMenuItem(),
                item(GridCommand.HIDE),
                hiddenColumns(),
                ticked(GridCommand.FREEZE, model.layout.isFrozen(column)),
                item(GridCommand.MOVE_LEFT),
                item(GridCommand.MOVE_RIGHT),
                new SeparatorMenuItem(),
                formats(column),
                allFormats(),
                new SeparatorMenuItem(),
                item(GridCommand.SELECT_COLUMN),
                item(GridCommand.COPY_NAME));
    }

    List<MenuItem> ofGrid() {
        return List.of(
                item(GridCommand.EXPORT),
                ticked(GridCommand.RECORD, model.recordShown.get()),
                new SeparatorMenuItem(),
                item(GridCommand.FILTER),
                item(GridCommand.CLEAR_FILTER),
                new SeparatorMenuItem(),
                hiddenColumns(),
                allFormats());
    }

    private Menu formats(int column) {
        Menu menu = submenu("Number format", List.of());
        for (NumberDisplay display : NumberDisplay.values()) {
            RadioMenuItem item = new RadioMenuItem(display.title());
            item.setSelected(model.texts.display(column) == display);
            item.setOnAction(event -> model.texts.display(model.selectedColumns(), display));
            menu.getItems().add(item);
        }
        menu.getItems().addAll(new SeparatorMenuItem(), item(GridCommand.NEXT_FORMAT));
        menu.setDisable(!model.texts.isNumber(column));
        return menu;
    }

    private Menu allFormats() {
        return submenu(
                "Number format of all columns",
                Stream.of(NumberDisplay.values())
                        .map(display -> Controls.menuItem(display.title(), () -> model.texts.displayAll(display)))
                        .toList());
    }

    private Menu hiddenColumns() {
        Menu menu = submenu("Show hidden columns", List.of(item(GridCommand.SHOW_ALL), new SeparatorMenuItem()));
        model.layout.hidden().stream()
                .limit(LISTED_HIDDEN)
                .forEach(column -> menu.getItems()
                        .add(titled(
                                Controls.menuItem("", () -> model.layout.show(List.of(column))),
                                model.columns().get(column).name())));
        menu.setDisable(!actions.canRun(GridCommand.SHOW_ALL));
        return menu;
    }

    private static Menu submenu(String title, List<MenuItem> items) {
        Menu menu = new Menu(title);
        menu.getItems().setAll(items);
        return menu;
    }

    private static MenuItem titled(MenuItem item, String title) {
        item.setMnemonicParsing(false);
        item.setText(title);
        return item;
    }

    private MenuItem item(GridCommand command) {
        return running(command, new MenuItem());
    }

    private MenuItem ticked(GridCommand command, boolean ticked) {
        CheckMenuItem item = new CheckMenuItem();
        item.setSelected(ticked);
        return running(command, item);
    }

    private MenuItem running(GridCommand command, MenuItem item) {
        item.setOnAction(event -> actions.run(command));
        item.setDisable(!actions.canRun(command));
        if (!command.keys().equals(KeyCombination.NO_MATCH)) {
            item.setAccelerator(command.keys());
        }
        return titled(item, command.title);
    }

    private ContextMenu menuOf(List<MenuItem> items) {
        open.ifPresent(ContextMenu::hide);
        ContextMenu menu = new ContextMenu(items.toArray(MenuItem[]::new));
        menu.getStyleClass().add("grid-menu");
        open = Optional.of(menu);
        return menu;
    }

    /** The window owns it, so that a click anywhere in the grid closes it. */
    void show(List<MenuItem> items, Node over, double screenX, double screenY) {
        menuOf(items).show(over.getScene().getWindow(), screenX, screenY);
    }

    void showAbove(List<MenuItem> items, Node button) {
        menuOf(items).show(button, Side.TOP, 0, 0);
    }
}
