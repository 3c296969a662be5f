package forager.present.results;

/** How the reader wants a column's numbers shown. It never changes what is copied, filtered, sorted or exported. */
public enum NumberDisplay {
    READABLE("Readable: 1,234.57"),
    PERCENT("Percent: 0.123 as 12.3%"),
    EXACT("Exact: 1234.5678");

    private final String title;

    NumberDisplay(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
