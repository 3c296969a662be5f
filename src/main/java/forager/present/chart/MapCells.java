package forager.present.chart;

import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.Result;
import java.util.List;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;

/** Measures the rows in each cell of a heat map of coordinates. */
record MapCells(Result totals, double width, double height, boolean logarithmic, String note) {
    private static final int BINS = 120;
    private static final int MAX_GRID = 400;

    /** @param edge gives the lower edge of a value's cell */
    private record Side(Bulk bulk, double cell, DoubleUnaryOperator edge) {}

    static MapCells of(ChartSpec spec, ChartRows rows) {
        int x = rows.indexOf(spec.x().get(0));
        int y = rows.indexOf(spec.y().get(0));
        Side across = side(rows, x);
        Side up = side(rows, y);
        Tallies<List<Double>> cells = new Tallies<>(spec, rows);
        long[] missingAndFar = {0, 0};
        rows.forEach(row -> {
            double east = row.position(x);
            double north = row.position(y);
            if (!Double.isFinite(east) || !Double.isFinite(north)) {
                missingAndFar[0]++;
            } else if (across.bulk().has(east) && up.bulk().has(north)) {
                cells.add(List.of(across.edge().applyAsDouble(east), up.edge().applyAsDouble(north)), row);
            } else {
                missingAndFar[1]++;
            }
        });
        String note = cells.noteOnSums()
                + cells.noteOnSkipped()
                + Bulk.noteOnFar(missingAndFar[1])
                + ChartRows.noteOnMissing(missingAndFar[0]);
        boolean logarithmic = cells.statistic().addsUp() || cells.statistic().counts();
        return new MapCells(CellTotals.table(spec, cells), across.cell(), up.cell(), logarithmic, note.strip());
    }

    /** Values that a query has rounded already keep their own grid. Other bins would take some twice as often as the rest. */
    private static Side side(ChartRows rows, int column) {
        Bulk bulk = Bulk.of(rows, column);
        TreeSet<Double> values = new TreeSet<>();
        rows.forEachWhile(row -> {
            if (bulk.has(row.position(column))) {
                values.add(row.position(column));
            }
            return values.size() <= MAX_GRID;
        });
        double gap = values.stream()
                .filter(value -> values.higher(value) != null)
                .mapToDouble(value -> requireNonNull(values.higher(value)) - value)
                .min()
                .orElse(Double.NaN);
        boolean onAGrid = values.size() <= MAX_GRID
                && (bulk.max() - bulk.min()) / gap <= MAX_GRID
                && values.stream().allMatch(value -> Math.abs(Math.IEEEremainder(value - bulk.min(), gap)) < gap / 20);
        if (onAGrid) {
            return new Side(bulk, gap, value -> value);
        }
        Bins bins = bulk.bins(BINS, Column.Kind.DOUBLE);
        return new Side(bulk, bins.width().doubleValue(), value -> bins.edge(bins.indexOf(value)));
    }

    Drawing draw(Palette palette, NumberStyle numbers) {
        return GridChart.ofCells(totals, logarithmic, palette, numbers)
                .drawBins(width, height)
                .noting(note);
    }
}
