package forager.feature.dashboard;

import static java.util.stream.Collectors.joining;

import forager.core.data.Result;
import forager.core.filter.Filter;
import forager.feature.cube.Cubes;
import forager.feature.cube.Dimension;
import forager.feature.cube.Measure;
import forager.feature.cube.SelectedRows;
import forager.feature.cube.Survey;
import forager.present.tile.Picture;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * What a tile shows, and what a click on it selects.
 *
 * @param by what it counts by
 * @param note what it leaves out, or how it is cut up
 * @param picker gives the rows of the marks from one to another; empty where that is no choice at all
 * @param drills whether a click on one mark also opens it up
 */
public record TileAnswer(
        DashboardTile tile,
        List<Dimension> by,
        List<Measure> measures,
        Picture picture,
        Supplier<Result> table,
        String note,
        boolean estimated,
        BiFunction<Integer, Integer, Filter> picker,
        boolean drills) {
    /** The plain query for it, or one for each group that is compared. */
    public String sql(Dashboard dashboard, Cubes cubes, Survey survey) {
        return dashboard.compared().map(Groups::both).orElse(List.of(Filter.all())).stream()
                .map(group -> new SelectedRows(
                                cubes, survey, dashboard.selectionFor(tile).and(group))
                        .sql(by, measures))
                .collect(joining("\n"));
    }

    public Result rows() {
        return table.get();
    }

    /** The measure and the note. */
    public String caption() {
        String measure = tile.kind() == DashboardTile.Kind.BOX
                ? "Median, quartiles, and 5% to 95%"
                : measures.get(0).title();
        return (estimated ? "≈ " : "") + measure + (note.isEmpty() ? "" : " · " + note);
    }
}
