package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Adds up or counts the rows of each cell of a heat map. A side with many numbers or times is binned. */
record CellTotals(Result totals, List<String> across, List<String> down, String note) {
    private static final int MAX_CELLS_A_SIDE = 60;
    private static final int BINS = 30;

    private static final int MAX_VALUES = 100_000;

    /**
     * @param names those of its cells, in order
     * @param isScale whether they are amounts, which grow upwards
     */
    private record Side(
            String column, List<String> names, Function<Row, String> nameOf, boolean isScale, String note) {}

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
        List<String> fromTheTop = new ArrayList<>(y.names());
        if (y.isScale()) {
            Collections.reverse(fromTheTop);
        }
        String sums = value.isPresent() && drawn[0] > cells.size()
                ? " Sums over " + Quantities.count(drawn[0], "row") + "."
                : "";
        String note = x.note()
                + y.note()
                + sums
                + (left[0] == 0 ? "" : " Not drawn: " + Quantities.count(left[0], "row") + ".");
        return new CellTotals(new Result(columns, totals, /* cutOff= */ false), x.names(), fromTheTop, note);
    }

    private static Side side(String name, ChartRows rows) {
        int column = rows.indexOf(name);
        int most = rows.isContinuous(name) ? MAX_CELLS_A_SIDE : MAX_VALUES;
        Map<String, Double> seen = new LinkedHashMap<>();
        Map<String, Long> counts = new HashMap<>();
        rows.forEach(row -> {
            if (seen.size() <= most) {
                seen.putIfAbsent(rows.label(row, column), row.position(column));
                counts.merge(rows.label(row, column), 1L, Long::sum);
            }
        });
        if (seen.size() > MAX_VALUES) {
            throw new Failure("There are over " + Quantities.exact(MAX_VALUES) + " different values of " + name
                    + ". Choose another column.");
        }
        boolean many = seen.size() > MAX_CELLS_A_SIDE;
        if (many && rows.isContinuous(name)) {
            Bulk bulk = Bulk.of(rows, column);
            Bins bins = bulk.bins(BINS, rows.column(name).kind());
            List<String> names =
                    IntStream.range(0, bins.count()).mapToObj(bins::name).toList();
            Function<Row, String> nameOf =
                    row -> bulk.has(row.position(column)) ? names.get(bins.indexOf(row.position(column))) : "";
            return new Side(
                    name,
                    names,
                    nameOf,
                    /* isScale= */ true,
                    " " + Labels.title(name) + " in bins of " + bins.describeWidth() + ".");
        }
        Set<String> names = new LinkedHashSet<>(rows.labels()
                .byColumn()
                .getOrDefault(rows.column(name).name(), Map.of())
                .values());
        seen.keySet()
                .retainAll(seen.keySet().stream()
                        .sorted(Comparator.comparing((String value) -> -counts.getOrDefault(value, 0L)))
                        .limit(MAX_CELLS_A_SIDE)
                        .collect(Collectors.toSet()));
        names.retainAll(seen.keySet());
        seen.entrySet().stream().sorted(Map.Entry.comparingByValue()).forEach(found -> names.add(found.getKey()));
        String note = many ? " The " + MAX_CELLS_A_SIDE + " most common values of " + name + "." : "";
        return new Side(
                name,
                List.copyOf(names),
                row -> rows.label(row, column),
                rows.isContinuous(name) && rows.column(name).kind().isFloating(),
                note);
    }

    Drawing draw(Palette palette) {
        List<String> names = totals.columns().stream().map(Column::name).toList();
        ChartSpec spec = new ChartSpec(
                ChartSpec.Kind.HEATMAP, names.subList(0, 1), names.subList(1, 2), Optional.of(names.get(2)));
        return new GridChart(spec, totals, palette).drawCategories(across, down).noting(note);
    }
}
