package forager.feature.cube;

import forager.core.data.Row;
import forager.core.filter.Filter;
import java.util.List;

/**
 * What is asked of a cube: some measures of the rows that meet a filter, by some dimensions.
 *
 * @param apart a row that meets one of these is counted under the first that it meets, and not by the dimensions
 * @param marked each cell of the answer says whether any of its rows meet this
 * @param limit keeps only the cells with the largest first measure; 0 keeps all
 */
public record Question(
        List<Dimension> by, List<Measure> measures, Filter filter, List<Filter> apart, Filter marked, int limit) {
    /**
     * One group of an answer.
     *
     * @param key a value for each dimension
     * @param apart which of those filters its rows meet; -1 for none
     */
    public record Cell(Row key, int apart, boolean marked, List<Amount> amounts) {}

    public static Question of(List<? extends Dimension> by, List<Measure> measures, Filter filter) {
        return new Question(List.copyOf(by), measures, filter, List.of(), Filter.all(), 0);
    }

    public Question settingApart(List<Filter> filters) {
        return new Question(by, measures, filter, filters, marked, limit);
    }

    public Question marking(Filter rows) {
        return new Question(by, measures, filter, apart, rows, limit);
    }

    public Question largest(int cells) {
        return new Question(by, measures, filter, apart, marked, cells);
    }

    boolean fits(CubeLayer layer) {
        return by.stream().allMatch(dimension -> layer.keyFor(dimension).isPresent())
                && measures.stream().allMatch(measure -> layer.has(measure, /* exactly= */ false))
                && layer.has(filter)
                && apart.stream().allMatch(layer::has);
    }
}
