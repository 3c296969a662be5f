package forager.present.chart;

import forager.core.data.Column;
import forager.core.job.Quantities;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;

/** @param missing the rows that have no value */
record Histogram(Column column, Bins bins, List<Long> counts, Tail below, Tail above, long missing) {
    private static final int MAX_BINS = 60;

    /** The values that lie far beyond the bins on one side, and the furthest of them. */
    record Tail(long count, double end) {
        static final Tail NONE = new Tail(0, 0);
    }

    static Histogram of(ChartSpec spec, ChartRows rows) {
        int x = rows.axisColumn(spec.x().get(0));
        Column column = rows.columns().get(x);
        Bulk bulk = Bulk.of(rows, x);
        Bins bins = bulk.bins(MAX_BINS, column.kind());
        long[] counts = new long[bins.count()];
        long[] belowAboveAndMissing = new long[3];
        rows.forEach(row -> {
            double position = row.position(x);
            if (!Double.isFinite(position)) {
                belowAboveAndMissing[2]++;
            } else if (bulk.has(position) || (position >= bins.edge(0) && position < bins.edge(bins.count()))) {
                counts[bins.indexOf(position)]++;
            } else {
                belowAboveAndMissing[position < bulk.min() ? 0 : 1]++;
            }
        });
        return new Histogram(
                column,
                bins,
                Arrays.stream(counts).boxed().toList(),
                new Tail(belowAboveAndMissing[0], bulk.all().getMin()),
                new Tail(belowAboveAndMissing[1], bulk.all().getMax()),
                belowAboveAndMissing[2]);
    }

    /** An axis counts in doubles, and times in milliseconds. Bins too fine for that are drawn by their distance from the first. */
    private boolean isTooFine() {
        double width = bins.width().doubleValue();
        return column.kind().isTime() ? width < 0.01 : width < Math.abs(bins.edge(0)) * 1e-11;
    }

    Drawing draw(Palette palette, NumberStyle numbers) {
        boolean relative = isTooFine();
        Column.Kind kind = relative && column.kind().isTime() ? Column.Kind.DOUBLE : column.kind();
        IntToDoubleFunction edge = relative ? index -> index * bins.width().doubleValue() : bins::edge;
        String title = Labels.title(column.name())
                + (!relative ? "" : (column.kind().isTime() ? ", seconds after " : ", above ") + bins.name(0));
        // A bar for one whole number stands over it.
        double shift = bins.holdOneNumberEach() ? -0.5 : 0;
        XYIntervalSeries bars = new XYIntervalSeries("Rows");
        for (int i = 0; i < bins.count(); i++) {
            double from = Axes.place(edge.applyAsDouble(i) + shift, kind);
            double to = Axes.place(edge.applyAsDouble(i + 1) + shift, kind);
            double count = counts.get(i);
            bars.add(from / 2 + to / 2, from, to, count, 0, count);
        }
        XYIntervalSeriesCollection data = new XYIntervalSeriesCollection();
        data.addSeries(bars);
        // A tail is one bar of another colour, a little apart from the bins.
        XYIntervalSeries tails = new XYIntervalSeries("Far values");
        List<String> tailNotes = new ArrayList<>();
        for (boolean isAbove : new boolean[] {false, true}) {
            Tail tail = isAbove ? above : below;
            if (tail.count() > 0) {
                double width = bins.width().doubleValue();
                double start = shift
                        + (isAbove ? edge.applyAsDouble(bins.count()) + width : edge.applyAsDouble(0) - 2 * width);
                double from = Axes.place(start, kind);
                double to = Axes.place(start + width, kind);
                tails.add(from / 2 + to / 2, from, to, (double) tail.count(), 0, (double) tail.count());
                tailNotes.add(Quantities.count(tail.count(), "value")
                        + (isAbove
                                ? " from " + bins.name(bins.count()) + " up to "
                                : " under " + bins.name(0) + ", down to ")
                        + name(tail.end()));
            }
        }
        if (!tailNotes.isEmpty()) {
            data.addSeries(tails);
        }
        XYBarRenderer renderer = new XYBarRenderer(0.08);
        renderer.setBarPainter(new StandardXYBarPainter());
        renderer.setShadowVisible(false);
        // A tail's bar is often too low to see.
        renderer.setSeriesItemLabelGenerator(
                1, (dataset, series, tail) -> Quantities.compact(dataset.getYValue(series, tail)));
        renderer.setSeriesItemLabelsVisible(1, true);
        renderer.setSeriesItemLabelFont(1, Palette.FONT);
        renderer.setSeriesItemLabelPaint(1, palette.series(1));
        renderer.setDefaultToolTipGenerator((dataset, series, bin) ->
                series > 0 ? tailNotes.get(bin) : bins.describe(bin) + "\n" + Quantities.count(counts.get(bin), "row"));
        XYPlot plot = Axes.plot(
                data, numbers.applyTo(Axes.of(title, kind, palette)), Axes.ofRows(palette), renderer, palette);
        long total = counts.stream().mapToLong(Long::longValue).sum();
        String note = Quantities.count(total, "value") + " in bins of " + bins.describeWidth() + ".";
        String apart =
                tailNotes.isEmpty() ? "" : " Set apart, in another colour: " + String.join("; ", tailNotes) + ".";
        return new Drawing(plot, Optional.empty(), note + apart + ChartRows.noteOnMissing(missing));
    }

    private String name(double position) {
        return column.kind().isTime()
                ? Bins.timeAt(BigDecimal.valueOf(position), column.kind() == Column.Kind.DATE)
                : Quantities.exact(position);
    }
}
