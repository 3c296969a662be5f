package forager.feature.dashboard;

import forager.core.data.Result;
import forager.core.filter.Filter;
import forager.feature.cube.Dimension;
import forager.feature.cube.Measure;
import forager.present.tile.Picture;
import java.util.List;
import java.util.function.BiFunction;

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
        Result rows,
        String note,
        boolean estimated,
        BiFunction<Integer, Integer, Filter> picker,
        boolean drills) {
    /** The measure and the note. */
    public String caption() {
        String measure = tile.kind() == DashboardTile.Kind.BOX
                ? "Median, quartiles, and 5% to 95%"
                : measures.get(0).title();
        return (estimated ? "≈ " : "") + measure + (note.isEmpty() ? "" : " · " + note);
    }
}
