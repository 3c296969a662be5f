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

/** Axes and plots for charts whose both directions are numbers or times. */
final class Axes {
    private Axes() {}

    /** Where a {@link Row#position} lies on the axis for its kind, which counts times in milliseconds. */
    static double place(double position, Column.Kind kind) {
        return kind.isTime() ? position * 1000 : position;
    }

    static ValueAxis of(String title, Column.Kind kind, boolean fromZero, Palette palette) {
        if (kind.isTime()) {
            DateAxis axis = palette.style(new DateAxis(title, TimeZone.getTimeZone(ZoneOffset.UTC), Locale.US));
            axis.setTickLabelInsets(new RectangleInsets(4, 14, 4, 14));
            return axis;
        }
        NumberAxis axis = palette.style(new NumberAxis(title));
        axis.setAutoRangeIncludesZero(fromZero);
        axis.setTickLabelInsets(new RectangleInsets(8, 12, 8, 8));
        // Short forms would give neighbouring ticks, such as years, the same name.
        axis.setNumberFormatOverride(new AxisNumbers(tick -> {
            double span = axis.getRange().getLength();
            return span >= 1000 && span * 3 >= Math.abs(tick)
                    ? Quantities.compact(tick)
                    : Row.of(BigDecimal.valueOf(tick)
                                    .setScale(2 - (int) Math.floor(Math.log10(span)), RoundingMode.HALF_UP)
                                    .doubleValue())
                            .text(0)
                            .replaceFirst("\\.0$", "");
        }));
        if (kind == Column.Kind.INTEGER) {
            axis.setStandardTickUnits(NumberAxis.createIntegerTickUnits());
        }
        return axis;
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
