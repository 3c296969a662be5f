package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Quantities;
import java.awt.BasicStroke;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.TimeZone;
import org.jfree.chart.axis.DateAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYDataset;
import org.jspecify.annotations.Nullable;

/** Axes and plots for charts whose both directions are numbers or times. */
final class Axes {
    private Axes() {}

    /** Where a {@link Row#position} lies on the axis for its kind, which counts times in milliseconds. */
    static double place(double position, Column.Kind kind) {
        return kind.isTime() ? position * 1000 : position;
    }

    /** With ticks such as 12.5K. */
    static NumberAxis compact(@Nullable String title, RectangleInsets aroundTicks, Palette palette) {
        NumberAxis axis = palette.style(new NumberAxis(title));
        axis.setTickLabelInsets(aroundTicks);
        axis.setNumberFormatOverride(new AxisNumbers(Quantities::compact));
        return axis;
    }

    /** For counts, so it starts at zero. */
    static ValueAxis ofRows(Palette palette) {
        NumberAxis axis = (NumberAxis) of("Rows", Column.Kind.INTEGER, palette);
        axis.setAutoRangeIncludesZero(true);
        return axis;
    }

    static ValueAxis of(String title, Column.Kind kind, Palette palette) {
        if (kind.isTime()) {
            DateAxis axis = palette.style(new DateAxis(title, TimeZone.getTimeZone(ZoneOffset.UTC), Locale.US));
            axis.setTickLabelInsets(new RectangleInsets(4, 14, 4, 14));
            return axis;
        }
        NumberAxis axis = compact(title, new RectangleInsets(8, 12, 8, 8), palette);
        axis.setAutoRangeIncludesZero(false);
        axis.setNumberFormatOverride(
                new AxisNumbers(tick -> tickLabel(tick, axis.getRange().getLength())));
        if (kind == Column.Kind.INTEGER) {
            axis.setStandardTickUnits(NumberAxis.createIntegerTickUnits());
        }
        return axis;
    }

    /** On a narrow range, short forms would give neighbouring ticks, such as years, the same label. */
    private static String tickLabel(double tick, double span) {
        if (span >= 1000 && span * 3 >= Math.abs(tick)) {
            return Quantities.compact(tick);
        }
        int places = 2 - (int) Math.floor(Math.log10(span));
        BigDecimal rounded = BigDecimal.valueOf(tick).setScale(places, RoundingMode.HALF_UP);
        return Row.of(rounded.doubleValue()).text(0).replaceFirst("\\.0$", "");
    }

    static XYPlot plot(XYDataset data, ValueAxis x, ValueAxis y, XYItemRenderer renderer, Palette palette) {
        for (int series = 0; series < data.getSeriesCount(); series++) {
            renderer.setSeriesPaint(series, palette.series(series));
            renderer.setSeriesStroke(series, new BasicStroke(1.6f));
        }
        XYPlot plot = new XYPlot(data, x, y, renderer);
        plot.setDomainGridlinesVisible(false);
        plot.setRangeGridlinePaint(palette.grid());
        plot.setRangeGridlineStroke(new BasicStroke(1));
        return plot;
    }
}
