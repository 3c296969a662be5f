package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Adds up or counts the rows of each cell of a heat map. A side with many numbers or times is binned. */
record CellTotals(Result totals, Labels labels, String note) {
    private static final int MAX_CELLS_A_SIDE = 60;
    private static final int BINS = 30;

    /** @param names those of its cells, in order */
    private record Side(String column, List<String> names, Function<Row, String> nameOf, String note) {}

    static CellTotals of(ChartSpec spec, ChartRows rows) {
        Side x = side(spec.x().get(0), rows);
        Side y = side(spec.y().get(0), rows);
        Optional<Integer> value = spec.by().map(rows::numberColumn);
        Set<String> across = Set.copyOf(x.names());
        Set<String> down = Set.copyOf(y.names());
        Map<List<String>, Double> cells = new HashMap<>();
        long[] drawn = {0};
        long[] left = {0};
        rows.forEach(row -> {
            List<String> cell = List.of(x.nameOf().apply(row), y.nameOf().apply(row));
            double amount = value.map(row::position).orElse(1.0);
            if (across.contains(cell.get(0)) && down.contains(cell.get(1)) && Double.isFinite(amount)) {
                cells.merge(cell, amount, Double::sum);
                drawn[0]++;
            } else {
                left[0]++;
            }
        });
        List<Column> columns = Column.withDistinctNames(List.of(
                new Column(x.column(), "string"),
                new Column(y.column(), "string"),
                new Column(spec.by().orElse("rows"), "double")));
        List<Row> totals = new ArrayList<>();
        cells.forEach((cell, total) -> totals.add(Row.of(cell.get(0), cell.get(1), total)));
        Labels labels = new Labels(
                Map.of(columns.get(0).name(), inOrder(x), columns.get(1).name(), inOrder(y)));
        String sums = value.isPresent() && drawn[0] > cells.size()
                ? " Sums over " + Quantities.count(drawn[0], "row") + "."
                : "";
        String note = x.note()
                + y.note()
                + sums
                + (left[0] == 0 ? "" : " Not drawn: " + Quantities.count(left[0], "row") + ".");
        return new CellTotals(new Result(columns, totals, /* cutOff= */ false), labels, note);
    }

    private static Map<String, String> inOrder(Side side) {
        Map<String, String> names = new LinkedHashMap<>();
        side.names().forEach(name -> names.put(name, name));
        return names;
    }

    private static Side side(String name, ChartRows rows) {
        int column = rows.indexOf(name);
        Map<String, Double> seen = new LinkedHashMap<>();
        rows.forEach(row -> {
            if (seen.size() <= MAX_CELLS_A_SIDE) {
                seen.putIfAbsent(rows.label(row, column), row.position(column));
            }
        });
        boolean many = seen.size() > MAX_CELLS_A_SIDE;
        if (many && rows.isContinuous(name)) {
            DoubleSummaryStatistics extent = rows.extent(column);
            Bins bins = Bins.over(
                    extent.getMin(), extent.getMax(), BINS, rows.column(name).kind());
            List<String> names =
                    IntStream.range(0, bins.count()).mapToObj(bins::name).toList();
            Function<Row, String> nameOf =
                    row -> Double.isFinite(row.position(column)) ? names.get(bins.indexOf(row.position(column))) : "";
            return new Side(
                    name, names, nameOf, " " + Labels.title(name) + " in bins of " + bins.describeWidth() + ".");
        }
        Set<String> names = new LinkedHashSet<>(rows.labels()
                .byColumn()
                .getOrDefault(rows.column(name).name(), Map.of())
                .values());
        names.retainAll(seen.keySet());
        seen.entrySet().stream()
                .limit(MAX_CELLS_A_SIDE)
                .sorted(Map.Entry.comparingByValue())
                .forEach(found -> names.add(found.getKey()));
        String note = many ? " The first " + MAX_CELLS_A_SIDE + " values of " + name + "." : "";
        return new Side(name, List.copyOf(names), row -> rows.label(row, column), note);
    }

    Drawing draw(Palette palette) {
        List<String> names = totals.columns().stream().map(Column::name).toList();
        ChartSpec spec = new ChartSpec(
                ChartSpec.Kind.HEATMAP, names.subList(0, 1), names.subList(1, 2), Optional.of(names.get(2)));
        return new GridChart(spec, totals, labels, palette).draw().noting(note);
    }
}
