package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cells along one side of a heat map. Numbers and times keep their empty cells, and many of them are binned.
 *
 * @param names of the cells, in order. Bins are named by their edges, so they have one more.
 * @param cellOf gives a row's index, or -1 if it has no cell
 */
record HeatSide(Layout layout, List<String> names, ToIntFunction<Row> cellOf, String note) {
    private static final int MAX_NAMED = 60;
    private static final int MAX_STEPS = 120;
    private static final int BINS = 30;
    private static final int MAX_VALUES = 100_000;

    enum Layout {
        /** They read from the top. */
        CATEGORIES,
        /** They grow upwards, as bins do. */
        AMOUNTS,
        BINS
    }

    int count() {
        return layout == Layout.BINS ? names.size() - 1 : names.size();
    }

    String describe(int cell) {
        return layout == Layout.BINS ? names.get(cell) + " to under " + names.get(cell + 1) : names.get(cell);
    }

    static HeatSide of(String name, ChartRows rows) {
        int column = rows.indexOf(name);
        boolean continuous = rows.isContinuous(name);
        int most = continuous ? MAX_NAMED : MAX_VALUES;
        Map<String, Double> positions = new LinkedHashMap<>();
        Map<String, Double> counts = new LinkedHashMap<>();
        rows.forEachWhile(row -> {
            String label = rows.label(row, column);
            positions.putIfAbsent(label, row.position(column));
            counts.merge(label, 1.0, Double::sum);
            return positions.size() <= most;
        });
        if (positions.size() > MAX_VALUES) {
            throw new Failure("There are over " + Quantities.exact(MAX_VALUES) + " different values of " + name
                    + ". Choose another column.");
        }
        if (continuous && positions.size() > MAX_NAMED) {
            return binned(name, rows);
        }
        String cut = positions.size() > MAX_NAMED ? " The " + MAX_NAMED + " most common values of " + name + "." : "";
        positions.keySet().retainAll(OtherSeries.largest(counts, MAX_NAMED));
        List<String> ascending = positions.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
        if (!continuous) {
            Stream<String> declared =
                    rows.labels().byColumn().getOrDefault(rows.column(name).name(), Map.of()).values().stream()
                            .filter(positions::containsKey);
            return named(
                    Layout.CATEGORIES,
                    Stream.concat(declared, ascending.stream()).distinct().toList(),
                    rows,
                    column,
                    cut);
        }
        Column.Kind kind = rows.column(name).kind();
        Optional<List<String>> steps = withEmptySteps(ascending, positions, kind);
        if (steps.isPresent()) {
            return named(Layout.AMOUNTS, steps.get(), rows, column, "");
        }
        // Codes, and the first days of months, would be lost in bins.
        return kind == Column.Kind.INTEGER || kind.isTime()
                ? named(
                        Layout.AMOUNTS,
                        ascending,
                        rows,
                        column,
                        " " + Labels.title(name) + " has a cell for each value, and is not to scale.")
                : binned(name, rows);
    }

    private static HeatSide named(Layout layout, List<String> names, ChartRows rows, int column, String note) {
        Map<String, Integer> cells = new HashMap<>();
        IntStream.range(0, names.size()).forEach(cell -> cells.put(names.get(cell), cell));
        return new HeatSide(layout, names, row -> cells.getOrDefault(rows.label(row, column), -1), note);
    }

    /** If the values lie on evenly spaced steps, the names of all those steps, and then NULL and its like. */
    private static Optional<List<String>> withEmptySteps(
            List<String> ascending, Map<String, Double> positions, Column.Kind kind) {
        List<String> finite = ascending.stream()
                .filter(name -> Double.isFinite(positions.getOrDefault(name, Double.NaN)))
                .toList();
        if (finite.size() < 2) {
            return Optional.of(ascending);
        }
        List<BigDecimal> values = finite.stream()
                .map(name ->
                        kind.isTime() ? BigDecimal.valueOf(positions.getOrDefault(name, 0.0)) : new BigDecimal(name))
                .toList();
        BigDecimal first = values.get(0);
        BigDecimal span = values.get(values.size() - 1).subtract(first);
        BigDecimal step = IntStream.range(1, values.size())
                .mapToObj(i -> values.get(i).subtract(values.get(i - 1)))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        if (kind == Column.Kind.INTEGER) {
            step = new BigDecimal(values.stream()
                    .map(value -> value.subtract(first).toBigInteger())
                    .reduce(BigInteger.ZERO, BigInteger::gcd));
        }
        if (step.signum() <= 0 || span.doubleValue() / step.doubleValue() > MAX_STEPS) {
            return Optional.empty();
        }
        List<String> names = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            double place = values.get(i).subtract(first).doubleValue() / step.doubleValue();
            if (Math.abs(place - Math.rint(place)) > 0.001 || Math.rint(place) < names.size()) {
                return Optional.empty();
            }
            while (names.size() < Math.rint(place)) {
                BigDecimal empty = first.add(step.multiply(BigDecimal.valueOf(names.size())));
                names.add(kind.isTime() ? Bins.timeAt(empty, kind == Column.Kind.DATE) : nameOf(empty, kind));
            }
            names.add(finite.get(i));
        }
        ascending.stream().filter(name -> !finite.contains(name)).forEach(names::add);
        return Optional.of(names);
    }

    private static String nameOf(BigDecimal number, Column.Kind kind) {
        return Row.of(
                        kind.isFloating()
                                ? (Object) number.round(new MathContext(12)).doubleValue()
                                : number)
                .text(0);
    }

    private static HeatSide binned(String name, ChartRows rows) {
        int column = rows.indexOf(name);
        Bulk bulk = Bulk.of(rows, column);
        Bins bins = bulk.bins(BINS, rows.column(name).kind());
        return new HeatSide(
                Layout.BINS,
                IntStream.rangeClosed(0, bins.count()).mapToObj(bins::name).toList(),
                row -> bulk.has(row.position(column)) ? bins.indexOf(row.position(column)) : -1,
                " " + Labels.title(name) + " in bins of " + bins.describeWidth() + ".");
    }
}
