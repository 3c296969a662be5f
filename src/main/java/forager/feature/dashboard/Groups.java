package forager.feature.dashboard;

import forager.core.filter.Filter;
import java.util.List;

/** Two groups of rows that every tile shows side by side, such as two periods. */
public record Groups(Filter first, Filter second) {
    public List<Filter> both() {
        return List.of(first, second);
    }

    public List<String> names() {
        return List.of(first.brief(), second.equals(new Filter.Except(first)) ? "the rest" : second.brief());
    }
}
