package forager.ui.grid;

import javafx.scene.input.KeyCombination;

/** What can be done in a grid, from its menus and by key. */
enum GridCommand {
    COPY("Copy", "Shortcut+C"),
    COPY_WITH_HEADER("Copy with the header", "Shortcut+Shift+C"),
    COPY_FIGURES("Copy the count, sum and mean", ""),
    COPY_NAME("Copy the name", ""),
    OPEN("Open the value", "Enter"),
    RECORD("Show one row as a form", "F4"),
    SELECT_ALL("Select all", "Shortcut+A"),
    SELECT_COLUMN("Select the column", "Ctrl+Space"),
    SELECT_ROW("Select the row", "Shift+Space"),
    FILTER("Filter…", "F3"),
    CLEAR_FILTER("Clear the filter", "Shift+F3"),
    KEEP_VALUE("Filter by this value", "F7"),
    EXCLUDE_VALUE("Exclude this value", "Shift+F7"),
    SORT_ASCENDING("Sort ascending", "Alt+Up"),
    SORT_DESCENDING("Sort descending", "Alt+Down"),
    MOVE_LEFT("Move left", "Alt+Left"),
    MOVE_RIGHT("Move right", "Alt+Right"),
    HIDE("Hide", "F8"),
    SHOW_ALL("Show all columns", "Shift+F8"),
    FREEZE("Freeze", "F9"),
    NEXT_FORMAT("Next format", "Shift+F9"),
    EXPORT("Export the shown rows…", "");

    final String title;
    private final String keys;

    GridCommand(String title, String keys) {
        this.title = title;
        this.keys = keys;
    }

    KeyCombination keys() {
        return keys.isEmpty() ? KeyCombination.NO_MATCH : KeyCombination.valueOf(keys);
    }
}
