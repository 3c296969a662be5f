package forager.present.chart;

import forager.core.data.Column;
import forager.core.job.Quantities;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;

/** @param missing the rows that have no value */
record Histogram(Column column, Bins bins, List<Long> counts, long missing) {
    private static final int MAX_BINS = 60;

    static Histogram of(ChartSpec spec, ChartRows rows) {
        int x = rows.axisColumn(spec.x().get(0));
        Column column = rows.columns().get(x);
        DoubleSummaryStatistics extent = rows.extent(x);
        Bins bins = extent.getCount() == 0
                ? Bins.none(column.kind())
                : Bins.over(extent.getMin(), extent.getMax(), MAX_BINS, column.kind());
        long[] counts = new long[bins.count() + 1];
        rows.forEach(row -> counts[Double.isFinite(row.position(x)) ? bins.indexOf(row.position(x)) : bins.count()]++);
        return new Histogram(
                column, bins, Arrays.stream(counts, 0, bins.count()).boxed().toList(), counts[bins.count()]);
    }

    /** An axis counts in doubles, and times in milliseconds. Bins too fine for that are drawn by their distance from the first. */
    private boolean isTooFine() {
        double width = bins.width().doubleValue();
        return column.kind().isTime() ? width < 0.01 : width < Math.abs(bins.edge(0)) * 1e-11;
    }

    Drawing draw(Palette palette) {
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
        XYBarRenderer renderer = new XYBarRenderer(0.08);
        renderer.setBarPainter(new StandardXYBarPainter());
        renderer.setShadowVisible(false);
        renderer.setDefaultToolTipGenerator(
                (dataset, series, bin) -> bins.describe(bin) + "\n" + Quantities.count(counts.get(bin), "row"));
        XYPlot plot = Axes.plot(data, Axes.of(title, kind, palette), Axes.ofRows(palette), renderer, palette);
        long total = counts.stream().mapToLong(Long::longValue).sum();
        String note = Quantities.count(total, "value") + " in bins of " + bins.describeWidth() + ".";
        return new Drawing(plot, Optional.empty(), note + ChartRows.noteOnMissing(missing));
    }
}
