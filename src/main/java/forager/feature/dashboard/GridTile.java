package forager.feature.dashboard;

import forager.core.data.Row;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.filter.TimePart;
import forager.feature.cube.BinDimension;
import forager.feature.cube.Dimension;
import forager.feature.cube.Measure;
import forager.feature.cube.Stretch;
import forager.feature.cube.TimeDimension;
import forager.present.tile.CellGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Cells over two dimensions: hour by weekday, or a map. */
final class GridTile {
    private final TileFigures figures;
    private final List<CellGrid.Place> places = new ArrayList<>();

    /** The rows in the cells from one corner to the opposite one, with the smaller numbers first. */
    @FunctionalInterface
    private interface Block {
        Filter of(int left, int right, int top, int bottom);
    }

    GridTile(TileFigures figures) {
        this.figures = figures;
    }

    TileAnswer week() {
        Field hour = Field.of(figures.tile.column(), TimePart.HOUR);
        Field weekday = Field.of(figures.tile.column(), TimePart.WEEKDAY);
        List<Dimension> by = List.of(new TimeDimension(hour), new TimeDimension(weekday));
        Filter timed = SequenceTile.between(hour, "0", "23").and(SequenceTile.between(weekday, "1", "7"));
        TileFigures.Slots slots = figures.ask(by, List.of(new Filter.Except(timed)), Filter.all());
        for (int day = 1; day <= 7; day++) {
            for (int at = 0; at < 24; at++) {
                places.add(new CellGrid.Place(at, day - 1));
                figures.add(
                        SequenceTile.weekday(day) + " " + SequenceTile.hour(at),
                        slots.at(Row.of((long) at, (long) day)),
                        /* apart= */ false);
            }
        }
        CellGrid grid = new CellGrid(
                figures.marks(),
                places,
                IntStream.range(0, 24).mapToObj(String::valueOf).toList(),
                IntStream.rangeClosed(1, 7).mapToObj(SequenceTile::weekday).toList(),
                Double.NaN,
                /* logarithmic= */ false,
                figures.tile.format()::brief);
        return answer(by, grid, leftOut(slots, "with no time"), (left, right, top, bottom) -> {
            Filter hours = SequenceTile.between(hour, String.valueOf(left), String.valueOf(right));
            Filter days = SequenceTile.between(weekday, String.valueOf(top + 1), String.valueOf(bottom + 1));
            return bottom - top == 6 ? hours : right - left == 23 ? days : days.and(hours);
        });
    }

    /** North is at the top. */
    TileAnswer map() {
        List<BinDimension> by = figures.tile.axes().stream()
                .map(axis -> figures.frames
                        .bins(axis, figures.zoom)
                        .orElseGet(() -> BinDimension.around(axis.field().column(), new Stretch(0, 0), axis.bins(), 0)))
                .toList();
        BinDimension east = by.get(0);
        BinDimension north = by.get(1);
        Filter inside = east.between(east.first(), east.last()).and(north.between(north.first(), north.last()));
        TileFigures.Slots slots = figures.ask(by, List.of(new Filter.Except(inside)), Filter.all());
        List<String> across = LongStream.rangeClosed(east.first(), east.last())
                .mapToObj(bin -> east.edge(bin).toPlainString())
                .toList();
        List<String> down = LongStream.rangeClosed(north.first(), north.last())
                .mapToObj(bin -> north.edge(north.first() + north.last() - bin).toPlainString())
                .toList();
        slots.found().forEach((key, slot) -> {
            if (key instanceof Row bins) {
                CellGrid.Place place =
                        new CellGrid.Place((int) (bins.count(0) - east.first()), (int) (north.last() - bins.count(1)));
                places.add(place);
                figures.add(down.get(place.row()) + ", " + across.get(place.column()), slot, /* apart= */ false);
            }
        });
        double latitude = Math.min(
                85, Math.abs(north.edge((north.first() + north.last()) / 2).doubleValue()));
        double aspect = east.width().doubleValue()
                * Math.cos(Math.toRadians(latitude))
                / north.width().doubleValue();
        CellGrid grid = new CellGrid(
                figures.marks(), places, across, down, aspect, !figures.isLevel(), figures.tile.format()::brief);
        return answer(
                by,
                grid,
                leftOut(slots, "off the map"),
                (left, right, top, bottom) -> east.between(east.first() + left, east.first() + right)
                        .and(north.between(north.last() - bottom, north.last() - top)));
    }

    private String leftOut(TileFigures.Slots slots, String why) {
        boolean counted = figures.measures.equals(List.of(Measure.COUNT)) && !figures.compares();
        return slots.apart(0)
                .map(slot ->
                        (counted ? FigureFormat.SHORT.of(slot.amounts().get(0)).brief() : "some rows") + " " + why)
                .orElse("");
    }

    private TileAnswer answer(List<? extends Dimension> by, CellGrid grid, String note, Block block) {
        String colour = figures.compares() ? "the first less the second" + (note.isEmpty() ? "" : " · ") : "";
        return figures.answer(
                by,
                grid,
                colour + note,
                (one, other) -> {
                    CellGrid.Place from = places.get(one);
                    CellGrid.Place to = places.get(other);
                    return block.of(
                            Math.min(from.column(), to.column()),
                            Math.max(from.column(), to.column()),
                            Math.min(from.row(), to.row()),
                            Math.max(from.row(), to.row()));
                },
                /* drills= */ false);
    }
}
