package forager.feature.steps;

/** Which rows a join keeps. */
public enum JoinKind {
    LEFT("Keep every row (left join)", "Left join"),
    INNER("Keep rows that match (inner join)", "Inner join"),
    /** It adds no columns. */
    UNMATCHED("Keep rows with no match", "Keep rows with no match in");

    private final String words;
    private final String heading;

    JoinKind(String words, String heading) {
        this.words = words;
        this.heading = heading;
    }

    public String words() {
        return words;
    }

    String heading() {
        return heading;
    }
}
