package forager.present.results;

import forager.core.data.RowSource;
import forager.core.job.Progress;
import java.util.function.Function;

/**
 * What a grid shows at one moment. It stays as it is when the grid changes.
 *
 * @param rows says which rows they are, such as "7 of 100 rows where kind = a, sorted by price"
 * @param columns says which columns; empty if they are all there
 * @param source the rows in the shown order, with the shown columns
 */
public record ShownRows(
        SortAndFilter arrangement, int count, String rows, String columns, Function<Progress, RowSource> source) {
    public String describe() {
        return columns.isEmpty() ? rows : rows + ", with " + columns;
    }
}
