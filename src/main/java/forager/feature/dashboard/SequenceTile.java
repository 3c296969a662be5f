package forager.feature.dashboard;

import static java.util.stream.Collectors.joining;

import forager.core.data.Row;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.filter.TimePart;
import forager.core.filter.TimeSpan;
import forager.feature.cube.Axis;
import forager.feature.cube.BinDimension;
import forager.feature.cube.ClassDimension;
import forager.feature.cube.Dimension;
import forager.feature.cube.Stretch;
import forager.feature.cube.TimeDimension;
import forager.present.chart.Bins;
import forager.present.tile.ColumnPlot;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Columns in their own order: periods, hours, weekdays, bins or classes. What lies outside them is set apart at the ends. */
final class SequenceTile {
    private static final DateTimeFormatter DAY_TICK = DateTimeFormatter.ofPattern("d MMM", Locale.US);
    private static final DateTimeFormatter MONTH_TICK = DateTimeFormatter.ofPattern("MMM yyyy", Locale.US);

    /** One of the columns in the sequence. */
    private record Step(Object key, String label, String tick) {}

    /** @param leading whether it stands before the sequence */
    private record Outside(Filter rows, String label, String tick, boolean leading) {}

    private final TileFigures figures;
    private final Field field;
    private final List<Outside> outside = new ArrayList<>();

    SequenceTile(TileFigures figures) {
        this.figures = figures;
        this.field = Field.of(figures.tile.column());
    }

    TileAnswer time() {
        Frames.Periods periods = figures.frames.periods(figures.tile.fields().get(0), figures.zoom);
        Field period = Field.of(field.column(), periods.part());
        List<TimeSpan> spans = periods.spans();
        addMissing(period);
        if (!spans.isEmpty()) {
            String last = spans.get(spans.size() - 1).text();
            outside.add(new Outside(
                    new Filter.Compare(
                            period, Filter.Operator.LESS, spans.get(0).text()),
                    "Before " + spans.get(0).text(),
                    "earlier",
                    /* leading= */ true));
            outside.add(
                    0,
                    new Outside(
                            new Filter.Compare(period, Filter.Operator.MORE, last),
                            "After " + last,
                            "later",
                            /* leading= */ false));
        }
        List<Step> steps = spans.stream()
                .map(span -> new Step(
                        span.start().toLocalDate(),
                        span.text()
                                + (periods.part() == TimePart.DAY
                                        ? ", "
                                                + weekday(span.start()
                                                        .getDayOfWeek()
                                                        .getValue())
                                        : ""),
                        periods.part() == TimePart.YEAR
                                ? span.text()
                                : (periods.part() == TimePart.DAY ? DAY_TICK : MONTH_TICK).format(span.start())))
                .toList();
        String years = spans.isEmpty() || periods.part() != TimePart.DAY
                ? ""
                : Stream.of(0, spans.size() - 1)
                        .map(i -> spans.get(i).text().substring(0, 4))
                        .distinct()
                        .collect(joining("–", ", ", ""));
        return answer(
                new TimeDimension(period),
                steps,
                (from, to) ->
                        between(period, spans.get(from).text(), spans.get(to).text()),
                "by " + periods.part().word() + years,
                /* ticksAtEdges= */ false,
                periods.part() != TimePart.DAY);
    }

    TileAnswer cycle(TimePart part) {
        Field cycle = Field.of(field.column(), part);
        int first = part == TimePart.HOUR ? 0 : 1;
        addMissing(cycle);
        List<Step> steps = IntStream.rangeClosed(first, part == TimePart.HOUR ? 23 : 7)
                .mapToObj(i -> part == TimePart.HOUR
                        ? new Step((long) i, hour(i), String.valueOf(i))
                        : new Step((long) i, weekday(i), weekday(i)))
                .toList();
        return answer(
                new TimeDimension(cycle),
                steps,
                (from, to) -> between(cycle, String.valueOf(first + from), String.valueOf(first + to)),
                "",
                /* ticksAtEdges= */ false,
                /* drills= */ false);
    }

    TileAnswer histogram() {
        Axis axis = figures.tile.axes().get(0);
        BinDimension bins = figures.frames
                .bins(axis, figures.zoom)
                .orElseGet(() -> BinDimension.around(field.column(), new Stretch(0, 0), axis.bins(), 0));
        LongFunction<String> edge =
                bin -> Bins.number(bins.edge(bin), field.column().kind());
        outside.add(new Outside(
                bins.below(),
                "Under " + edge.apply(bins.first()),
                "<" + edge.apply(bins.first()),
                /* leading= */ true));
        outside.add(new Outside(
                bins.above(),
                edge.apply(bins.last() + 1) + " or more",
                "≥" + edge.apply(bins.last() + 1),
                /* leading= */ false));
        addMissing(field);
        boolean single = bins.between(0, 0) instanceof Filter.Compare;
        long count = bins.last() - bins.first() + 1;
        long every = count <= 12 ? 1 : bins.width().unscaledValue().intValue() == 5 ? 2 : 5;
        List<Step> steps = LongStream.rangeClosed(bins.first(), bins.last())
                .mapToObj(bin -> new Step(
                        bin,
                        single ? edge.apply(bin) : edge.apply(bin) + " to under " + edge.apply(bin + 1),
                        bin % every == 0 ? edge.apply(bin) : ""))
                .toList();
        return answer(
                bins,
                steps,
                (from, to) -> bins.between(bins.first() + from, bins.first() + to),
                single
                        ? ""
                        : "bins of " + Bins.number(bins.width(), field.column().kind()),
                !single,
                /* drills= */ false);
    }

    TileAnswer classes() {
        List<String> edges =
                figures.tile.edges().stream().map(BigDecimal::toPlainString).toList();
        ClassDimension classes = new ClassDimension(field.column(), figures.tile.edges());
        addMissing(field);
        List<Step> steps = new ArrayList<>(List.of(new Step(0L, "Up to " + edges.get(0), "≤" + edges.get(0))));
        for (int i = 1; i < edges.size(); i++) {
            steps.add(new Step(
                    (long) i,
                    "Over " + edges.get(i - 1) + " to " + edges.get(i),
                    edges.get(i - 1) + "–" + edges.get(i)));
        }
        steps.add(new Step(
                (long) edges.size(), "Over " + edges.get(edges.size() - 1), ">" + edges.get(edges.size() - 1)));
        return answer(classes, steps, classes::between, "", /* ticksAtEdges= */ false, /* drills= */ false);
    }

    static String weekday(int number) {
        return DayOfWeek.of(number).getDisplayName(TextStyle.SHORT, Locale.US);
    }

    static String hour(int number) {
        return String.format(Locale.ROOT, "%02d:00–%1$02d:59", number);
    }

    static Filter between(Field field, String first, String last) {
        return first.equals(last)
                ? Filter.is(field, first)
                : new Filter.Compare(field, Filter.Operator.AT_LEAST, first)
                        .and(new Filter.Compare(field, Filter.Operator.AT_MOST, last));
    }

    private void addMissing(Field of) {
        if (of.column().kind().isFloating()) {
            outside.add(new Outside(Filter.is(of, "NaN"), "NaN", "NaN", /* leading= */ false));
        }
        outside.add(new Outside(new Filter.IsNull(of), "No value", "NULL", /* leading= */ false));
    }

    private TileAnswer answer(
            Dimension by,
            List<Step> steps,
            BiFunction<Integer, Integer, Filter> range,
            String note,
            boolean ticksAtEdges,
            boolean drills) {
        TileFigures.Slots slots =
                figures.ask(List.of(by), outside.stream().map(Outside::rows).toList(), Filter.all());
        List<String> ticks = new ArrayList<>();
        Map<Integer, Filter> apart = new HashMap<>();
        Consumer<Boolean> addOutside = leading -> IntStream.range(0, outside.size())
                .filter(i -> outside.get(i).leading == leading)
                .forEach(i -> slots.apart(i).ifPresent(slot -> {
                    apart.put(ticks.size(), outside.get(i).rows);
                    ticks.add(outside.get(i).tick);
                    figures.add(outside.get(i).label, slot, /* apart= */ true);
                }));
        addOutside.accept(true);
        int start = ticks.size();
        for (Step step : steps) {
            ticks.add(step.tick);
            figures.add(step.label, slots.at(Row.of(step.key)), /* apart= */ false);
        }
        addOutside.accept(false);

        BiFunction<Integer, Integer, Filter> picker = (one, other) -> {
            int from = Math.min(one, other);
            int to = Math.max(one, other);
            Stream<Filter> inside = from < start + steps.size() && to >= start && !steps.isEmpty()
                    ? Stream.of(range.apply(Math.max(0, from - start), Math.min(steps.size() - 1, to - start)))
                    : Stream.empty();
            return Filter.anyOf(Stream.concat(
                            inside,
                            IntStream.rangeClosed(from, to).boxed().flatMap(i -> Stream.ofNullable(apart.get(i))))
                    .toList());
        };
        boolean line = figures.isLevel() && figures.tile.kind() != DashboardTile.Kind.CLASSES;
        return figures.answer(
                List.of(by),
                new ColumnPlot(figures.marks(), ticks, ticksAtEdges, line, figures.tile.format()::tick),
                note,
                picker,
                drills);
    }
}
