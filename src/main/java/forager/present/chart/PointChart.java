package forager.present.chart;

import forager.core.data.Column;
import forager.core.job.Quantities;
import java.awt.BasicStroke;
import java.awt.geom.Ellipse2D;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.data.xy.DefaultXYDataset;

/** Lines and scattered points. A line that is thinned keeps its peaks, and points are thinned by a seeded draw. */
final class PointChart {
    private static final int MAX_POINTS = 5000;
    private static final int STRETCHES = 600;
    private static final int MAX_SERIES = 12;

    private record Point(String series, double x, double y) {}

    private record Stretch(String series, int index) {}

    private final boolean line;
    private final boolean diagonal;
    private final Column x;
    private final List<Column> ys;
    private final Set<String> series = new LinkedHashSet<>();
    private final List<Point> points = new ArrayList<>();
    private long total;
    private long missing;
    private long far;
    private long otherSeries;

    PointChart(ChartSpec spec, ChartRows rows) {
        this.line = spec.kind() == ChartSpec.Kind.LINE;
        this.diagonal = spec.diagonal();
        this.x = rows.column(spec.x().get(0));
        this.ys = spec.y().stream()
                .limit(spec.by().isPresent() ? 1 : MAX_SERIES)
                .map(rows::column)
                .toList();
        read(rows, spec.by().map(rows::indexOf));
    }

    private void read(ChartRows rows, Optional<Integer> by) {
        int xAt = rows.axisColumn(x.name());
        int[] yAt = ys.stream().mapToInt(y -> rows.numberColumn(y.name())).toArray();
        List<String> titles = ys.stream().map(y -> Labels.title(y.name())).toList();
        DoubleSummaryStatistics extent = line ? rows.extent(xAt) : new DoubleSummaryStatistics();
        Map<Stretch, Point> highest = new HashMap<>();
        Map<Stretch, Point> lowest = new HashMap<>();
        SplittableRandom draw = new SplittableRandom(1);
        // A few coordinates of zero would shrink a city to a dot.
        boolean map = !line && ys.size() == 1 && MapPlot.fits(x, ys.get(0));
        List<Bulk> near = map ? List.of(Bulk.of(rows, xAt), Bulk.of(rows, yAt[0])) : List.of();
        rows.forEach(row -> {
            for (int i = 0; i < yAt.length; i++) {
                String name = by.isPresent() ? rows.label(row, by.get()) : titles.get(i);
                Point point = new Point(name, row.position(xAt), row.position(yAt[i]));
                if (!Double.isFinite(point.x()) || !Double.isFinite(point.y())) {
                    missing++;
                } else if (map && !(near.get(0).has(point.x()) && near.get(1).has(point.y()))) {
                    far++;
                } else if (series.size() == MAX_SERIES && !series.contains(point.series())) {
                    otherSeries++;
                } else {
                    series.add(point.series());
                    keep(point, draw);
                    if (line) {
                        double share = (point.x() - extent.getMin()) / (extent.getMax() - extent.getMin());
                        Stretch stretch = new Stretch(name, (int) (share * STRETCHES));
                        highest.merge(stretch, point, (old, now) -> now.y() > old.y() ? now : old);
                        lowest.merge(stretch, point, (old, now) -> now.y() < old.y() ? now : old);
                    }
                }
            }
        });
        if (line && total > MAX_POINTS) {
            Set<Point> peaks = new HashSet<>(highest.values());
            peaks.addAll(lowest.values());
            points.clear();
            points.addAll(peaks);
        }
    }

    /** Every point so far has the same chance to be among those kept. */
    private void keep(Point point, SplittableRandom draw) {
        if (++total <= MAX_POINTS) {
            points.add(point);
            return;
        }
        long place = draw.nextLong(total);
        if (place < MAX_POINTS) {
            points.set((int) place, point);
        }
    }

    Drawing draw(Palette palette, NumberStyle numbers) {
        DefaultXYDataset data = new DefaultXYDataset();
        for (String name : series) {
            List<Point> own = points.stream()
                    .filter(point -> point.series().equals(name))
                    .sorted(Comparator.comparingDouble(Point::x))
                    .toList();
            DoubleStream across = own.stream().mapToDouble(point -> Axes.place(point.x(), x.kind()));
            DoubleStream up = own.stream().mapToDouble(Point::y);
            data.addSeries(name, new double[][] {across.toArray(), up.toArray()});
        }
        XYLineAndShapeRenderer renderer =
                new XYLineAndShapeRenderer(line, !line || points.size() <= 60 * series.size());
        double radius = points.size() > 500 ? 1.6 : 3;
        renderer.setAutoPopulateSeriesShape(false);
        renderer.setDefaultShape(new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius));
        renderer.setDrawOutlines(false);
        renderer.setDefaultToolTipGenerator((dataset, index, item) -> {
            double at = dataset.getXValue(index, item);
            String place = x.kind().isTime()
                    ? Bins.timeAt(BigDecimal.valueOf(Math.floor(at / 1000)), x.kind() == Column.Kind.DATE)
                    : Quantities.exact(at);
            return Labels.title(x.name()) + ": " + place + "\n" + dataset.getSeriesKey(index) + ": "
                    + numbers.full(dataset.getYValue(index, item));
        });
        Column y = ys.size() == 1 ? ys.get(0) : new Column("", "double");
        ValueAxis xAxis = Axes.of(Labels.title(x.name()), x.kind(), palette);
        XYPlot plot = MapPlot.ifMap(
                Axes.plot(
                        data,
                        xAxis,
                        numbers.applyTo(Axes.of(Labels.title(y.name()), y.kind(), palette)),
                        renderer,
                        palette),
                x,
                y);
        if (diagonal) {
            double from = plot.getDomainAxis().getLowerBound();
            double to = plot.getDomainAxis().getUpperBound();
            renderer.addAnnotation(
                    new XYLineAnnotation(from, from, to, to, new BasicStroke(1), palette.mutedText()),
                    Layer.BACKGROUND);
        }
        plot.setForegroundAlpha(line ? 1 : 0.7f);
        return Drawing.ofSeries(plot, series.size(), note(), palette);
    }

    private String note() {
        String thinned = "Thinned to " + Quantities.exact(points.size()) + " of " + Quantities.count(total, "point")
                + (line ? ": the highest and lowest of each stretch." : ", drawn at random.");
        String cut = " Only the first " + MAX_SERIES + " series, without " + Quantities.count(otherSeries, "row") + ".";
        return (total > MAX_POINTS ? thinned : "")
                + (otherSeries == 0 ? "" : cut)
                + Bulk.noteOnFar(far)
                + ChartRows.noteOnMissing(missing);
    }
}
