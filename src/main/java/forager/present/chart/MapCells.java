package forager.present.chart;

import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** Adds up or counts the rows in each cell of a heat map of coordinates. */
record MapCells(Result totals, double width, double height, String note) {
    private static final int BINS = 120;
    private static final int MAX_GRID = 400;

    /** @param edge gives the lower edge of a value's cell */
    private record Side(Bulk bulk, double cell, DoubleUnaryOperator edge) {}

    static MapCells of(ChartSpec spec, ChartRows rows) {
        int x = rows.indexOf(spec.x().get(0));
        int y = rows.indexOf(spec.y().get(0));
        Side across = side(rows, x);
        Side up = side(rows, y);
        Optional<Integer> value = spec.by().map(rows::numberColumn);
        Map<List<Double>, Double> cells = new HashMap<>();
        long[] missingAndFar = {0, 0};
        rows.forEach(row -> {
            double amount = value.map(row::position).orElse(1.0);
            if (!Double.isFinite(row.position(x) + row.position(y) + amount)) {
                missingAndFar[0]++;
            } else if (across.bulk().has(row.position(x)) && up.bulk().has(row.position(y))) {
                cells.merge(
                        List.of(
                                across.edge().applyAsDouble(row.position(x)),
                                up.edge().applyAsDouble(row.position(y))),
                        amount,
                        Double::sum);
            } else {
                missingAndFar[1]++;
            }
        });
        List<Column> columns = Column.withDistinctNames(
                Stream.of(spec.x().get(0), spec.y().get(0), spec.by().orElse("rows"))
                        .map(name -> new Column(name, "double"))
                        .toList());
        List<Row> totals = cells.entrySet().stream()
                .map(cell -> Row.of(cell.getKey().get(0), cell.getKey().get(1), cell.getValue()))
                .toList();
        String far = missingAndFar[1] == 0
                ? ""
                : " Not drawn, for lying far from the rest: " + Quantities.count(missingAndFar[1], "row") + ".";
        return new MapCells(
                new Result(columns, totals, /* cutOff= */ false),
                across.cell(),
                up.cell(),
                far + ChartRows.noteOnMissing(missingAndFar[0]));
    }

    /** Values that a query has rounded already keep their own grid. Other bins would take some twice as often as the rest. */
    private static Side side(ChartRows rows, int column) {
        Bulk bulk = Bulk.of(rows, column);
        TreeSet<Double> values = new TreeSet<>();
        rows.forEach(row -> {
            if (values.size() <= MAX_GRID && bulk.has(row.position(column))) {
                values.add(row.position(column));
            }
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

    Drawing draw(Palette palette) {
        List<String> names = totals.columns().stream().map(Column::name).toList();
        ChartSpec spec = new ChartSpec(
                ChartSpec.Kind.DENSITY, names.subList(0, 1), names.subList(1, 2), Optional.of(names.get(2)));
        return new GridChart(spec, totals, palette).drawBins(width, height).noting(note);
    }
}
