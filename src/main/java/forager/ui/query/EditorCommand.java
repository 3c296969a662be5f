package forager.ui.query;

/** What the editor's keys, its buttons and the Query menu do. */
public enum EditorCommand {
    RUN("Run", "Shortcut+Enter"),
    RUN_ALL("Run all", "Shortcut+Shift+Enter"),
    EXPLAIN("Explain", "Shortcut+E"),
    FIND("Find and replace", "Shortcut+F"),
    COMMENT("Comment or uncomment", "Shortcut+Slash"),
    SAVE("Save", "Shortcut+S"),
    SAVE_AS("Save as…", "Shortcut+Shift+S");

    public final String title;
    public final String keys;

    EditorCommand(String title, String keys) {
        this.title = title;
        this.keys = keys;
    }
}
