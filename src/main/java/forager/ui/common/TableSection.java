package forager.ui.common;

/** The pages of a table's tab. */
public enum TableSection {
    EXPLORE("Explore"),
    ROWS("First rows"),
    COLUMNS("Columns"),
    PROFILE("Profile"),
    PARTITIONS("Partitions"),
    DDL("DDL");

    private final String title;

    TableSection(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
