package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds up the rows that share a bar, or counts them, for a {@link CategoryChart}. */
record CategoryTotals(ChartSpec spec, Result totals, Labels labels, String note) {
    private static final int MAX_BARS = 100_000;
    private static final int MAX_SERIES = 12;
    private static final String OTHER = "Other";

    static CategoryTotals of(ChartSpec spec, ChartRows rows) {
        boolean counting = spec.y().isEmpty();
        List<String> keyNames =
                Stream.concat(spec.x().stream(), spec.by().stream()).toList();
        int[] keys = keyNames.stream().mapToInt(rows::indexOf).toArray();
        int[] ys = spec.y().stream().mapToInt(rows::numberColumn).toArray();
        Map<List<String>, List<@Nullable Object>> bars = new LinkedHashMap<>();
        long[] read = {0};
        rows.forEach(row -> {
            read[0]++;
            List<@Nullable Object> bar = bars.computeIfAbsent(
                    Arrays.stream(keys).mapToObj(key -> rows.label(row, key)).toList(),
                    labels -> start(row, keys, Math.max(1, ys.length)));
            for (int i = keys.length; i < bar.size(); i++) {
                bar.set(i, plus(bar.get(i), counting ? 1L : row.get(ys[i - keys.length])));
            }
            if (bars.size() > MAX_BARS) {
                throw new Failure("There are over " + Quantities.exact(MAX_BARS) + " different values of "
                        + String.join(" and ", keyNames) + ". Choose another column, or a histogram.");
            }
        });
        List<Column> wanted =
                new ArrayList<>(keyNames.stream().map(rows::column).toList());
        spec.y().forEach(name -> wanted.add(rows.column(name)));
        if (counting) {
            wanted.add(new Column("rows", "bigint"));
        }
        List<Column> columns = Column.withDistinctNames(wanted);
        List<Row> totals = new ArrayList<>(bars.values().stream().map(Row::new).toList());
        List<String> names = columns.stream().map(Column::name).toList();
        List<String> x = names.subList(0, spec.x().size());
        List<String> y = names.subList(keys.length, names.size());
        ChartSpec drawn = new ChartSpec(spec.kind(), x, y, spec.by().map(by -> names.get(keys.length - 1)));
        // Unless each row is a bar, the rows' own order means nothing.
        boolean added = read[0] > bars.size();
        if (added || counting) {
            totals.sort(naturalOrder(totals, spec.kind(), columns.get(0).kind(), keys.length));
        }
        if (spec.by().isPresent()) {
            mergeSmallSeries(totals, keys.length - 1);
        }
        String cut = spec.kind() == ChartSpec.Kind.LINE
                ? ""
                : keepLargest(totals, columns.subList(0, x.size()), keys.length);
        String note = cut + (added && !counting ? "Sums over " + Quantities.count(read[0], "row") + "." : "");
        return new CategoryTotals(drawn, new Result(columns, totals, /* cutOff= */ false), rows.labels(), note);
    }

    /** Leaves out the smallest of too many bars, and says so. The rest keep their order. */
    private static String keepLargest(List<Row> totals, List<Column> x, int firstValue) {
        Function<Row, List<String>> category = row ->
                IntStream.range(0, x.size()).mapToObj(i -> row.get(i) + "").toList();
        Map<List<String>, Double> sizes = new LinkedHashMap<>();
        for (Row row : totals) {
            double size = IntStream.range(firstValue, row.values().size())
                    .filter(i -> row.get(i) != null)
                    .mapToDouble(i -> Math.abs(row.position(i)))
                    .sum();
            sizes.merge(category.apply(row), size, Double::sum);
        }
        if (sizes.size() <= CategoryChart.room(x)) {
            return "";
        }
        Set<List<String>> largest = sizes.entrySet().stream()
                .sorted(Map.Entry.<List<String>, Double>comparingByValue().reversed())
                .limit(CategoryChart.MAX_CATEGORIES)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        totals.removeIf(row -> !largest.contains(category.apply(row)));
        return "The largest " + largest.size() + " of " + Quantities.exact(sizes.size()) + ". ";
    }

    private static List<@Nullable Object> start(Row row, int[] keys, int sums) {
        List<@Nullable Object> bar = new ArrayList<>();
        Arrays.stream(keys).forEach(key -> bar.add(row.get(key)));
        bar.addAll(Collections.nCopies(sums, null));
        return bar;
    }

    private static @Nullable Object plus(@Nullable Object sum, @Nullable Object value) {
        if (!(value instanceof Number number) || !Double.isFinite(number.doubleValue())) {
            return sum;
        }
        return sum instanceof Number before ? (Object) (before.doubleValue() + number.doubleValue()) : number;
    }

    /** Numbers and times ascend, as does text that is a time or lies along a line. Anything else has its longest bars first. */
    private static Comparator<Row> naturalOrder(List<Row> totals, ChartSpec.Kind chart, Column.Kind kind, int value) {
        if (kind.isNumber() || kind.isTime()) {
            return Comparator.comparingDouble(row -> row.position(0));
        }
        Predicate<Row> isTime = row -> row.get(0) == null || row.text(0).matches("\\d{4}-\\d\\d.*");
        if (chart == ChartSpec.Kind.LINE || totals.stream().allMatch(isTime)) {
            return Comparator.comparing(row -> row.text(0));
        }
        Map<String, Double> sizes = sizes(totals, 0, value);
        return Comparator.comparingDouble(row -> -sizes.getOrDefault(row.text(0), 0.0));
    }

    private static Map<String, Double> sizes(List<Row> totals, int key, int value) {
        ToDoubleFunction<Row> size = row -> row.get(value) == null ? 0 : Math.abs(row.position(value));
        return totals.stream().collect(Collectors.groupingBy(row -> row.text(key), Collectors.summingDouble(size)));
    }

    /** Beyond the limit, the smallest series become one. */
    private static void mergeSmallSeries(List<Row> totals, int by) {
        Map<String, Double> sizes = sizes(totals, by, by + 1);
        if (sizes.size() <= MAX_SERIES) {
            return;
        }
        Set<String> largest = sizes.entrySet().stream()
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .limit(MAX_SERIES - 1)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        totals.replaceAll(row -> {
            List<@Nullable Object> values = new ArrayList<>(row.values());
            values.set(by, largest.contains(row.text(by)) ? row.get(by) : OTHER);
            return new Row(values);
        });
    }

    Drawing draw(Palette palette) {
        return new CategoryChart(spec, totals, labels, palette).draw().noting(note);
    }
}
