package forager.present.chart;

import java.awt.geom.Rectangle2D;
import java.util.IntSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.DateAxis;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.Range;
import org.jfree.data.category.CategoryDataset;
import org.jfree.data.category.SlidingCategoryDataset;
import org.jspecify.annotations.Nullable;

/**
 * Shows a part of a chart. Points and cells zoom both ways. Bars, boxes and lines zoom sideways and their heights follow, so a bar
 * never loses its base.
 */
public final class ChartZoom {
    /** The narrowest part, as a share of the whole. */
    private static final double NARROWEST = 1e-6;

    /** In the axes' units. A category is one unit wide. */
    private record Part(Range across, Range up) {}

    private final Plot plot;
    private final @Nullable CategoryDataset categories;
    private final Part whole;
    private Part shown;

    private ChartZoom(Plot plot, @Nullable CategoryDataset categories, Part whole) {
        this.plot = plot;
        this.categories = categories;
        this.whole = whole;
        this.shown = whole;
    }

    /** For a chart that is not yet on show. Empty if there is nothing to zoom into. */
    public static Optional<ChartZoom> of(JFreeChart chart) {
        if (chart.getPlot() instanceof XYPlot plot && plot.getDomainAxis() != null && plot.getRangeAxis() != null) {
            return Optional.of(new ChartZoom(
                    plot,
                    null,
                    new Part(
                            plot.getDomainAxis().getRange(), plot.getRangeAxis().getRange())));
        }
        if (chart.getPlot() instanceof CategoryPlot plot
                && plot.getDomainAxis() instanceof CategoryNames
                && plot.getDataset().getColumnCount() > 1) {
            return Optional.of(new ChartZoom(
                    plot,
                    plot.getDataset(),
                    new Part(new Range(0, plot.getDataset().getColumnCount()), new Range(0, 1))));
        }
        return Optional.empty();
    }

    public boolean isZoomed() {
        return !shown.equals(whole);
    }

    public boolean isSidewaysOnly() {
        return !(plot instanceof XYPlot xy)
                || xy.getRenderer() instanceof XYBarRenderer
                || (xy.getRenderer() instanceof XYLineAndShapeRenderer lines && lines.getDefaultLinesVisible());
    }

    /**
     * @param chosen in pixels
     * @param area where the data was drawn, in pixels
     */
    public void select(Rectangle2D chosen, Rectangle2D area) {
        if (plot instanceof XYPlot xy) {
            show(new Part(
                    between(
                            xy.getDomainAxis().java2DToValue(chosen.getMinX(), area, RectangleEdge.BOTTOM),
                            xy.getDomainAxis().java2DToValue(chosen.getMaxX(), area, RectangleEdge.BOTTOM)),
                    between(
                            xy.getRangeAxis().java2DToValue(chosen.getMinY(), area, RectangleEdge.LEFT),
                            xy.getRangeAxis().java2DToValue(chosen.getMaxY(), area, RectangleEdge.LEFT))));
            return;
        }
        CategoryAxis names = ((CategoryPlot) plot).getDomainAxis();
        int count = (int) shown.across().getLength();
        IntSummaryStatistics touched = IntStream.range(0, count)
                .filter(i -> names.getCategoryEnd(i, count, area, RectangleEdge.BOTTOM) >= chosen.getMinX()
                        && names.getCategoryStart(i, count, area, RectangleEdge.BOTTOM) <= chosen.getMaxX())
                .summaryStatistics();
        if (touched.getCount() > 0) {
            double first = shown.across().getLowerBound();
            show(new Part(new Range(first + touched.getMin(), first + touched.getMax() + 1), whole.up()));
        }
    }

    private static Range between(double one, double other) {
        return new Range(Math.min(one, other), Math.max(one, other));
    }

    /** Around the middle. Below 1 it zooms in. */
    public void scale(double factor) {
        show(new Part(
                around(shown.across().getCentralValue(), shown.across().getLength() * factor),
                around(shown.up().getCentralValue(), shown.up().getLength() * factor)));
    }

    /** By shares of what is shown, and by at least one category. */
    public void move(double right, double up) {
        double across = right * shown.across().getLength();
        boolean inverted = plot instanceof XYPlot xy && xy.getRangeAxis().isInverted();
        show(new Part(
                Range.shift(
                        shown.across(),
                        categories == null ? across : Math.signum(across) * Math.ceil(Math.abs(across)),
                        /* allowZeroCrossing= */ true),
                Range.shift(
                        shown.up(), (inverted ? -up : up) * shown.up().getLength(), /* allowZeroCrossing= */ true)));
    }

    public void reset() {
        show(whole);
    }

    /** Shows what another drawing of the same chart shows. */
    public void follow(ChartZoom earlier) {
        if (earlier.isZoomed() && earlier.whole.equals(whole)) {
            show(earlier.shown);
        }
    }

    private static Range around(double middle, double length) {
        return new Range(middle - length / 2, middle + length / 2);
    }

    /** Moves it inside the whole. An axis can tell apart only so many digits, and a time axis nothing under a millisecond. */
    private static Range inside(Range whole, Range wanted, double narrowest) {
        double digits = 1e-11 * Math.max(Math.abs(whole.getLowerBound()), Math.abs(whole.getUpperBound()));
        double length =
                Math.max(wanted.getLength(), Math.max(narrowest, Math.max(digits, whole.getLength() * NARROWEST)));
        if (length >= whole.getLength() * (1 - NARROWEST)) {
            return whole;
        }
        double from = Math.max(
                whole.getLowerBound(), Math.min(whole.getUpperBound() - length, wanted.getCentralValue() - length / 2));
        return new Range(from, from + length);
    }

    private static double narrowest(ValueAxis axis) {
        if (axis instanceof DateAxis) {
            return 10;
        }
        return axis instanceof SymbolAxis ? 1 : 0;
    }

    private void show(Part wanted) {
        plot.setNotify(false);
        if (plot instanceof XYPlot xy) {
            shown = new Part(
                    inside(whole.across(), wanted.across(), narrowest(xy.getDomainAxis())),
                    isSidewaysOnly() ? whole.up() : inside(whole.up(), wanted.up(), narrowest(xy.getRangeAxis())));
            showRanges(xy);
        } else if (plot instanceof CategoryPlot bars && categories != null) {
            Range across = inside(
                    whole.across(),
                    around(
                            wanted.across().getCentralValue(),
                            Math.floor(wanted.across().getLength())),
                    1);
            int first = (int) across.getLowerBound();
            int count = (int) Math.round(across.getLength());
            shown = new Part(new Range(first, first + count), whole.up());
            bars.setDataset(isZoomed() ? new SlidingCategoryDataset(categories, first, count) : categories);
        }
        plot.setNotify(true);
    }

    private void showRanges(XYPlot xy) {
        if (xy instanceof MapPlot map) {
            map.show(shown.across(), shown.up());
            return;
        }
        xy.getDomainAxis().setRange(shown.across());
        if (isSidewaysOnly()) {
            xy.configureRangeAxes();
        } else {
            xy.getRangeAxis().setRange(shown.up());
        }
    }
}
