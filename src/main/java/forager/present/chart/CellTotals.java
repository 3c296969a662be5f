package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds up or counts the rows of each cell of a heat map. A side with many numbers or times is binned. */
record CellTotals(Result totals, Labels labels, String note) {
    private static final int MOST_CELLS_A_SIDE = 60;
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
        return new CellTotals(
                new Result(
                        columns,
                        cells.entrySet().stream()
                                .map(cell -> Row.of(
                                        cell.getKey().get(0), cell.getKey().get(1), cell.getValue()))
                                .toList(),
                        false),
                new Labels(
                        Map.of(columns.get(0).name(), inOrder(x), columns.get(1).name(), inOrder(y))),
                x.note()
                        + y.note()
                        + (value.isPresent() && drawn[0] > cells.size()
                                ? " Sums over " + Quantities.count(drawn[0], "row") + "."
                                : "")
                        + (left[0] == 0 ? "" : " Not drawn: " + Quantities.count(left[0], "row") + "."));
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
            if (seen.size() <= MOST_CELLS_A_SIDE) {
                seen.putIfAbsent(rows.label(row, column), row.position(column));
            }
        });
        boolean many = seen.size() > MOST_CELLS_A_SIDE;
        if (many && rows.isContinuous(name)) {
            DoubleSummaryStatistics extent = rows.extent(column);
            Bins bins = Bins.over(
                    extent.getMin(), extent.getMax(), BINS, rows.column(name).kind());
            List<String> names =
                    IntStream.range(0, bins.count()).mapToObj(bins::name).toList();
            return new Side(
                    name,
                    names,
                    row -> Double.isFinite(row.position(column)) ? names.get(bins.indexOf(row.position(column))) : "",
                    " " + Labels.title(name) + " in bins of " + bins.describeWidth() + ".");
        }
        Stream<String> declared =
                rows.labels().byColumn().getOrDefault(rows.column(name).name(), Map.of()).values().stream();
        Stream<String> found = seen.entrySet().stream()
                .limit(MOST_CELLS_A_SIDE)
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
        return new Side(
                name,
                Stream.concat(declared.filter(seen::containsKey), found)
                        .distinct()
                        .toList(),
                row -> rows.label(row, column),
                many ? " The first " + MOST_CELLS_A_SIDE + " values of " + name + "." : "");
    }

    Drawing draw(Palette palette) {
        List<String> names = totals.columns().stream().map(Column::name).toList();
        ChartSpec spec = new ChartSpec(
                ChartSpec.Kind.HEATMAP, names.subList(0, 1), names.subList(1, 2), Optional.of(names.get(2)), false);
        return new GridChart(spec, totals, labels, palette).draw().noting(note);
    }
}
