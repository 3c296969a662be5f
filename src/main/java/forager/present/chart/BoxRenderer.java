package forager.present.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.function.DoubleUnaryOperator;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.CategoryItemRendererState;
import org.jfree.data.Range;
import org.jfree.data.category.CategoryDataset;
import org.jspecify.annotations.Nullable;

/** Draws each {@link Box} of a dataset in the place where a bar would stand. */
final class BoxRenderer extends BarRenderer {
    private static final double DOT = 3;

    @Override
    public @Nullable Range findRangeBounds(@Nullable CategoryDataset data) {
        Range range = null;
        for (int series = 0; data != null && series < data.getRowCount(); series++) {
            for (int category = 0; category < data.getColumnCount(); category++) {
                if (data.getValue(series, category) instanceof Box box) {
                    range = Range.combine(range, new Range(box.lowWhisker, box.highWhisker));
                    for (double dot : box.dots) {
                        range = Range.expandToInclude(range, dot);
                    }
                }
            }
        }
        return range;
    }

    @Override
    public void drawItem(
            Graphics2D canvas,
            CategoryItemRendererState state,
            Rectangle2D area,
            CategoryPlot plot,
            CategoryAxis names,
            ValueAxis values,
            CategoryDataset data,
            int series,
            int category,
            int pass) {
        if (!(data.getValue(series, category) instanceof Box box)) {
            return;
        }
        DoubleUnaryOperator y = value -> values.valueToJava2D(value, area, plot.getRangeAxisEdge());
        double width = state.getBarWidth();
        double left = calculateBarW0(plot, plot.getOrientation(), area, names, state, series, category);
        double middle = left + width / 2;
        double top = y.applyAsDouble(box.upperQuartile);
        double bottom = y.applyAsDouble(box.lowerQuartile);
        double high = y.applyAsDouble(box.highWhisker);
        double low = y.applyAsDouble(box.lowWhisker);
        double median = y.applyAsDouble(box.median);
        Rectangle2D body = new Rectangle2D.Double(left, top, width, bottom - top);
        Color colour = (Color) getItemPaint(series, category);

        canvas.setPaint(new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), 90));
        canvas.fill(body);
        for (double dot : box.dots) {
            canvas.fill(new Ellipse2D.Double(middle - DOT / 2, y.applyAsDouble(dot) - DOT / 2, DOT, DOT));
        }
        canvas.setPaint(colour);
        canvas.setStroke(new BasicStroke(1));
        canvas.draw(body);
        canvas.draw(new Line2D.Double(middle, top, middle, high));
        canvas.draw(new Line2D.Double(middle, bottom, middle, low));
        for (double end : new double[] {high, low}) {
            canvas.draw(new Line2D.Double(middle - width / 4, end, middle + width / 4, end));
        }
        canvas.setStroke(new BasicStroke(2.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER));
        canvas.draw(new Line2D.Double(left, median, left + width, median));
        if (state.getEntityCollection() != null) {
            addItemEntity(
                    state.getEntityCollection(),
                    data,
                    series,
                    category,
                    new Rectangle2D.Double(left, high - DOT, width, low - high + 2 * DOT));
        }
    }
}
