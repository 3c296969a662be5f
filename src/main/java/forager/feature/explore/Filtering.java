package forager.feature.explore;

import forager.core.data.Result;
import forager.core.filter.Filter;
import java.util.List;
import java.util.Optional;

/**
 * How the filters that were clicked in an overview bear on one answer.
 *
 * @param applied those that its rows follow
 * @param ignored the columns of those that its summaries lack
 * @param forHeadlines its rows under every filter that it can follow, even one on the column that it draws
 */
public record Filtering(List<Filter> all, List<Filter> applied, List<String> ignored, Optional<Result> forHeadlines) {
    public static final Filtering NONE = new Filtering(List.of(), List.of(), List.of(), Optional.empty());

    /** Empty if it follows them all. */
    public String caveat() {
        return ignored.isEmpty() ? "" : "not filtered by " + String.join(" or ", ignored);
    }

    String caption() {
        return (applied.isEmpty() ? "" : " · " + Filter.allOf(applied).text())
                + (ignored.isEmpty() ? "" : " · " + caveat());
    }
}
