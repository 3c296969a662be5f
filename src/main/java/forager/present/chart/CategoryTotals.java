package forager.present.chart;

import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.plot.CategoryPlot;
import org.jspecify.annotations.Nullable;

/** Measures the rows that share a bar, a box or a point, for a {@link CategoryChart}. */
record CategoryTotals(ChartSpec spec, Result totals, Labels labels, Optional<String> valueTitle, String note) {
    private static final int MAX_BARS = 100_000;
    private static final int MAX_NAMED = 60;

    /**
     * The bars of one series in one category.
     *
     * @param keys the values of x, and then of by
     * @param values one for each tally
     */
    private record Bar(List<String> category, Row keys, List<Tally> tallies, Row values) {}

    static CategoryTotals of(ChartSpec spec, ChartRows rows) {
        List<String> keyNames =
                Stream.concat(spec.x().stream(), spec.by().stream()).toList();
        Tallies<List<String>> tallies = new Tallies<>(spec, rows);
        Map<List<String>, Row> keys = read(rows, keyNames, tallies);
        boolean box = spec.kind() == ChartSpec.Kind.BOX;
        boolean addsUp = tallies.statistic().addsUp();
        // Unless each row is a bar, the rows' own order means nothing.
        boolean sorted = tallies.combinesRows() || spec.y().isEmpty();
        String sums = tallies.noteOnSums();
        String merged = spec.by().isPresent() ? OtherSeries.merge(tallies) : "";
        if (!merged.isEmpty()) {
            Map.copyOf(keys)
                    .forEach((key, row) -> keys.putIfAbsent(OtherSeries.inOther(key), OtherSeries.inOther(row)));
        }

        List<Bar> bars = new ArrayList<>();
        int parts = spec.x().size();
        tallies.groups().forEach((key, own) -> {
            bars.add(new Bar(
                    key.subList(0, parts),
                    requireNonNull(keys.get(key)),
                    own,
                    Row.of(own.stream().map(Tally::result).toArray())));
        });
        List<Column> x = spec.x().stream().map(rows::column).toList();
        boolean sequence = isSequence(x, bars);
        if (sorted && !x.isEmpty()) {
            bars.sort(naturalOrder(bars, x.get(0).kind(), sequence || spec.kind() == ChartSpec.Kind.LINE, addsUp));
        }
        int room = sequence ? CategoryChart.MAX_CATEGORIES : MAX_NAMED;
        String cut = "";
        if (box) {
            cut = keep(
                    bars,
                    sizes(bars, bar -> (double) bar.tallies().get(0).count(), /* addsUp= */ true),
                    room,
                    "most common");
        } else if (spec.kind() != ChartSpec.Kind.LINE) {
            cut = keep(
                    bars,
                    sizes(bars, bar -> length(bar.values(), bar.tallies().size(), addsUp), addsUp),
                    room,
                    "largest");
        }
        List<Row> values = bars.stream().map(Bar::values).toList();
        String legend = "";
        if (box) {
            Boxes boxes = new Boxes(bars.stream().map(Bar::tallies).toList());
            values = boxes.rows();
            legend = boxes.note();
        }
        return table(
                spec, rows, tallies.results(), bars, values, cut + sums + merged + legend + tallies.noteOnSkipped());
    }

    /** Groups the rows by their labels. Returns the values behind each group's labels. */
    private static Map<List<String>, Row> read(ChartRows rows, List<String> keyNames, Tallies<List<String>> tallies) {
        int[] columns = keyNames.stream().mapToInt(rows::indexOf).toArray();
        Map<List<String>, Row> keys = new HashMap<>();
        rows.forEach(row -> {
            String[] labels = new String[columns.length];
            Arrays.setAll(labels, i -> rows.label(row, columns[i]));
            List<String> key = List.of(labels);
            int before = tallies.groups().size();
            tallies.add(key, row);
            if (tallies.groups().size() > before) {
                keys.put(key, Row.of(Arrays.stream(columns).mapToObj(row::get).toArray()));
            }
            if (tallies.groups().size() > MAX_BARS) {
                throw new Failure("There are over " + Quantities.exact(MAX_BARS) + " different values of "
                        + String.join(" and ", keyNames) + ". Choose another column, or a histogram.");
            }
        });
        return keys;
    }

    private static CategoryTotals table(
            ChartSpec spec, ChartRows rows, List<Column> results, List<Bar> bars, List<Row> values, String note) {
        List<Column> wanted =
                new ArrayList<>(spec.x().stream().map(rows::column).toList());
        if (spec.x().isEmpty()) {
            wanted.add(new Column("all rows", "string"));
        }
        int parts = wanted.size();
        spec.by().ifPresent(by -> wanted.add(new Column(by, "string")));
        int firstValue = wanted.size();
        wanted.addAll(results);
        List<Column> columns = Column.withDistinctNames(wanted);
        List<Row> totals = new ArrayList<>();
        for (int i = 0; i < bars.size(); i++) {
            List<@Nullable Object> total = new ArrayList<>(spec.x().isEmpty() ? List.of("All rows") : List.of());
            total.addAll(bars.get(i).keys().values());
            total.addAll(values.get(i).values());
            totals.add(new Row(total));
        }
        List<String> names = columns.stream().map(Column::name).toList();
        ChartSpec drawn = new ChartSpec(
                spec.kind(),
                names.subList(0, parts),
                names.subList(firstValue, names.size()),
                spec.by().map(by -> names.get(parts)));
        boolean titled = results.size() == 1 && (!spec.measure().isAutomatic() || spec.kind() == ChartSpec.Kind.BOX);
        Optional<String> title =
                titled ? Optional.of(Labels.title(results.get(0).name())) : Optional.empty();
        return new CategoryTotals(
                drawn, new Result(columns, totals, /* cutOff= */ false), rows.labels(), title, note.strip());
    }

    /** Numbers and times follow each other, even as text, so a gap among them would mislead. */
    private static boolean isSequence(List<Column> x, List<Bar> bars) {
        return !x.isEmpty()
                && (x.get(0).kind().isNumber()
                        || x.get(0).kind().isTime()
                        || bars.stream()
                                .map(Bar::keys)
                                .allMatch(keys ->
                                        keys.get(0) == null || keys.text(0).matches("\\d{4}-\\d\\d.*")));
    }

    /** Numbers and times ascend, as does text that is a time or lies along a line. Anything else has its longest bars first. */
    private static Comparator<Bar> naturalOrder(List<Bar> bars, Column.Kind kind, boolean ascends, boolean addsUp) {
        if (kind.isNumber() || kind.isTime()) {
            return Comparator.comparingDouble(bar -> bar.keys().position(0));
        }
        if (ascends) {
            return Comparator.comparing(bar -> bar.keys().text(0));
        }
        Map<String, Double> sizes = new HashMap<>();
        bars.forEach(bar ->
                sizes.merge(bar.category().get(0), length(bar.values(), 1, addsUp), addsUp ? Double::sum : Math::max));
        return Comparator.comparingDouble(
                bar -> -sizes.getOrDefault(bar.category().get(0), 0.0));
    }

    /** Of the first values together, or of the longest if they do not add up. */
    private static double length(Row values, int first, boolean addsUp) {
        DoubleStream lengths = IntStream.range(0, first)
                .filter(i -> values.get(i) != null)
                .mapToDouble(i -> Math.abs(values.position(i)));
        return addsUp ? lengths.sum() : lengths.max().orElse(0);
    }

    private static Map<List<String>, Double> sizes(List<Bar> bars, ToDoubleFunction<Bar> size, boolean addsUp) {
        Map<List<String>, Double> sizes = new LinkedHashMap<>();
        bars.forEach(bar -> sizes.merge(bar.category(), size.applyAsDouble(bar), addsUp ? Double::sum : Math::max));
        return sizes;
    }

    /** Leaves out the smallest of too many categories, and says so. The rest keep their order. */
    private static String keep(List<Bar> bars, Map<List<String>, Double> sizes, int room, String which) {
        if (sizes.size() <= room) {
            return "";
        }
        Set<List<String>> largest = OtherSeries.largest(sizes, MAX_NAMED);
        bars.removeIf(bar -> !largest.contains(bar.category()));
        return " The " + which + " " + largest.size() + " of " + Quantities.exact(sizes.size()) + ".";
    }

    Drawing draw(Palette palette, NumberStyle numbers) {
        Drawing drawing = new CategoryChart(spec, totals, labels, palette, numbers).draw();
        valueTitle.ifPresent(((CategoryPlot) drawing.plot()).getRangeAxis()::setLabel);
        return drawing.noting(note);
    }
}
