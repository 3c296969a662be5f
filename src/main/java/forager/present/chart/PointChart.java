package forager.present.chart;

import forager.core.data.Column;
import forager.core.job.Quantities;
import java.awt.BasicStroke;
import java.awt.geom.Ellipse2D;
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
import org.jfree.chart.annotations.XYLineAnnotation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.data.xy.DefaultXYDataset;

/** Lines and scattered points. A line that is thinned keeps its peaks, and points are thinned by a seeded draw. */
final class PointChart {
    private static final int MOST_POINTS = 5000;
    private static final int STRETCHES = 600;
    private static final int MOST_SERIES = 12;

    private record Point(String series, double x, double y) {}

    private record Stretch(String series, int index, boolean highest) {}

    private final boolean line;
    private final boolean diagonal;
    private final Column x;
    private final List<Column> ys;
    private final Set<String> series = new LinkedHashSet<>();
    private final List<Point> points = new ArrayList<>();
    private long total;
    private long lacking;
    private long otherSeries;

    private PointChart(ChartSpec spec, Column x, List<Column> ys) {
        this.line = spec.kind() == ChartSpec.Kind.LINE;
        this.diagonal = spec.diagonal();
        this.x = x;
        this.ys = ys;
    }

    static PointChart of(ChartSpec spec, ChartRows rows) {
        PointChart chart = new PointChart(
                spec,
                rows.column(spec.x().get(0)),
                spec.y().stream()
                        .limit(spec.by().isPresent() ? 1 : MOST_SERIES)
                        .map(rows::column)
                        .toList());
        chart.read(rows, spec.by().map(rows::indexOf));
        return chart;
    }

    private void read(ChartRows rows, Optional<Integer> by) {
        int xAt = rows.axisColumn(x.name());
        int[] yAt = ys.stream().mapToInt(y -> rows.numberColumn(y.name())).toArray();
        List<String> titles = ys.stream().map(y -> Labels.title(y.name())).toList();
        DoubleSummaryStatistics extent = line ? rows.extent(xAt) : new DoubleSummaryStatistics();
        Map<Stretch, Point> peaks = new HashMap<>();
        SplittableRandom draw = new SplittableRandom(1);
        rows.forEach(row -> {
            for (int i = 0; i < yAt.length; i++) {
                Point point = new Point(
                        by.isPresent() ? rows.label(row, by.get()) : titles.get(i),
                        row.position(xAt),
                        row.position(yAt[i]));
                if (!Double.isFinite(point.x()) || !Double.isFinite(point.y())) {
                    lacking++;
                } else if (series.size() == MOST_SERIES && !series.contains(point.series())) {
                    otherSeries++;
                } else {
                    series.add(point.series());
                    keep(point, draw);
                    if (line) {
                        int index =
                                (int) ((point.x() - extent.getMin()) / (extent.getMax() - extent.getMin()) * STRETCHES);
                        peaks.merge(
                                new Stretch(point.series(), index, true),
                                point,
                                (old, now) -> now.y() > old.y() ? now : old);
                        peaks.merge(
                                new Stretch(point.series(), index, false),
                                point,
                                (old, now) -> now.y() < old.y() ? now : old);
                    }
                }
            }
        });
        if (line && total > MOST_POINTS) {
            points.clear();
            points.addAll(new HashSet<>(peaks.values()));
        }
    }

    /** Every point so far has the same chance to be among those kept. */
    private void keep(Point point, SplittableRandom draw) {
        long place = ++total <= MOST_POINTS ? points.size() : draw.nextLong(total);
        if (place < MOST_POINTS && place == points.size()) {
            points.add(point);
        } else if (place < MOST_POINTS) {
            points.set((int) place, point);
        }
    }

    Drawing draw(Palette palette) {
        DefaultXYDataset data = new DefaultXYDataset();
        for (String name : series) {
            List<Point> own = points.stream()
                    .filter(point -> point.series().equals(name))
                    .sorted(Comparator.comparingDouble(Point::x))
                    .toList();
            data.addSeries(name, new double[][] {
                own.stream()
                        .mapToDouble(point -> Axes.place(point.x(), x.kind()))
                        .toArray(),
                own.stream().mapToDouble(Point::y).toArray()
            });
        }
        XYLineAndShapeRenderer renderer =
                new XYLineAndShapeRenderer(line, !line || points.size() <= 60 * series.size());
        double radius = points.size() > 500 ? 1.6 : 3;
        renderer.setAutoPopulateSeriesShape(false);
        renderer.setDefaultShape(new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius));
        renderer.setDrawOutlines(false);
        renderer.setDefaultToolTipGenerator((dataset, index, item) -> {
            double at = dataset.getXValue(index, item);
            return Labels.title(x.name()) + ": "
                    + (x.kind().isTime() ? Bins.timeAt(at / 1000, x.kind() == Column.Kind.DATE) : Quantities.exact(at))
                    + "\n" + dataset.getSeriesKey(index) + ": " + Quantities.exact(dataset.getYValue(index, item));
        });
        XYPlot plot = Axes.plot(
                data,
                Axes.of(Labels.title(x.name()), x.kind(), false, palette),
                Axes.of(
                        ys.size() == 1 ? Labels.title(ys.get(0).name()) : "",
                        ys.size() == 1 ? ys.get(0).kind() : Column.Kind.DOUBLE,
                        false,
                        palette),
                renderer,
                palette);
        if (diagonal) {
            double from = plot.getDomainAxis().getLowerBound();
            double to = plot.getDomainAxis().getUpperBound();
            renderer.addAnnotation(
                    new XYLineAnnotation(from, from, to, to, new BasicStroke(1), palette.mutedText()),
                    Layer.BACKGROUND);
        }
        plot.setForegroundAlpha(line ? 1 : 0.7f);
        return new Drawing(
                plot, series.size() > 1 ? Optional.of(Charts.legend(plot, palette)) : Optional.empty(), note());
    }

    private String note() {
        String thinned = "Thinned to " + Quantities.exact(points.size()) + " of " + Quantities.count(total, "point")
                + (line ? ": the highest and lowest of each stretch." : ", drawn at random.");
        return (total > MOST_POINTS ? thinned : "")
                + (otherSeries == 0
                        ? ""
                        : " Only the first " + MOST_SERIES + " series, without " + Quantities.count(otherSeries, "row")
                                + ".")
                + ChartRows.lacking(lacking);
    }
}
