package forager.present.chart;

import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.Stream;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.CategoryLabelPositions;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.text.TextBlock;
import org.jfree.chart.ui.RectangleEdge;
import org.jspecify.annotations.Nullable;

/** The axis under bars. It turns names on their side if they lack room, and names only every few of those that would still overlap. */
final class CategoryNames extends CategoryAxis {
    private static final int MAX_LEVEL = 24;
    private static final double LINE_HEIGHT = 10.5;

    /** About what the other axis takes of the plot's width. */
    private static final double BESIDE = 50;

    /** Enough for a date. */
    private static final double SHORTEST = 70;

    private int every = 1;
    private int next;
    private float length;

    @Override
    public AxisSpace reserveSpace(
            Graphics2D canvas, Plot plot, Rectangle2D area, RectangleEdge edge, @Nullable AxisSpace space) {
        List<?> names = ((CategoryPlot) plot).getCategoriesForAxis(this);
        double room = Math.max(1, area.getWidth() - BESIDE) / Math.max(1, names.size());
        FontMetrics font = canvas.getFontMetrics(getTickLabelFont());
        boolean turned = names.size() > MAX_LEVEL
                || names.stream()
                        .flatMap(name -> Stream.of(name.toString().split(" ", -1)))
                        .anyMatch(word -> font.stringWidth(word) > room);
        setCategoryLabelPositions(turned ? CategoryLabelPositions.UP_90 : CategoryLabelPositions.STANDARD);
        setMaximumCategoryLabelLines(turned ? 1 : 2);
        length = (float) (turned ? Math.max(SHORTEST, area.getHeight() * 0.35) : room);
        every = turned ? (int) Math.ceil(LINE_HEIGHT / room) : 1;

        return super.reserveSpace(canvas, plot, area, edge, space);
    }

    /** It changes while it is being drawn, which must not start another drawing. */
    @Override
    protected void fireChangeEvent() {}

    @Override
    public List<?> refreshTicks(Graphics2D canvas, AxisState state, Rectangle2D area, RectangleEdge edge) {
        next = 0;
        return super.refreshTicks(canvas, state, area, edge);
    }

    @Override
    @SuppressWarnings("rawtypes")
    protected TextBlock createLabel(Comparable category, float width, RectangleEdge edge, Graphics2D canvas) {
        return next++ % every == 0 ? super.createLabel(category, length, edge, canvas) : new TextBlock();
    }
}
