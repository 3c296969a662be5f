package forager.ui.query;

import javafx.scene.input.KeyCombination;

/** What the editor's keys, its buttons and the Query menu do. */
public enum EditorCommand {
    RUN("Run", "Shortcut+Enter"),
    RUN_ALL("Run all", "Shortcut+Shift+Enter"),
    STOP("Stop the query", "Shortcut+Period"),
    EXPLAIN("Explain", "Shortcut+E"),
    DATABASE("Choose the database…", "Shortcut+Shift+D"),
    FORMAT("Format SQL", "Shortcut+Shift+F"),
    FIND("Find and replace", "Shortcut+F"),
    COMMENT("Comment or uncomment", "Shortcut+Slash"),
    WRAP("Wrap long lines", "Shortcut+Shift+L"),
    CORRECT("Use the suggested name", "Alt+Enter"),
    SWITCH("Go to the result or the editor", "Shortcut+R"),
    PIN("Pin or unpin the result", "Shortcut+P"),
    SAVE("Save", "Shortcut+S"),
    SAVE_AS("Save as…", "Shortcut+Shift+S"),
    SAVE_QUERY("Add to saved queries…", "Shortcut+B"),
    OPEN_SAVED("Open a saved query…", "Shortcut+Shift+B");

    public final String title;
    public final String keys;

    EditorCommand(String title, String keys) {
        this.title = title;
        this.keys = keys;
    }

    /** A tooltip's text. */
    String withKeys(String purpose) {
        return purpose + " (" + KeyCombination.valueOf(keys).getDisplayText() + ")";
    }
}
