package forager.present.chart;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.CategoryLabelPositions;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.text.TextBlock;
import org.jfree.chart.ui.RectangleEdge;

/** The axis under bars. It turns many names on their side, and names only every few of those that would overlap. */
final class CategoryNames extends CategoryAxis {
    private static final int MAX_LEVEL = 24;
    private static final double LINE_HEIGHT = 13;

    private int every = 1;
    private int next;

    void fitTo(int categories) {
        boolean turned = categories > MAX_LEVEL;
        setCategoryLabelPositions(turned ? CategoryLabelPositions.UP_90 : CategoryLabelPositions.STANDARD);
        setMaximumCategoryLabelLines(turned ? 1 : 2);
        setMaximumCategoryLabelWidthRatio(turned ? 0.4f : 1.1f);
    }

    @Override
    public List<?> refreshTicks(Graphics2D canvas, AxisState state, Rectangle2D area, RectangleEdge edge) {
        int count = ((CategoryPlot) getPlot()).getCategoriesForAxis(this).size();
        every = count <= MAX_LEVEL ? 1 : Math.max(1, (int) Math.ceil(count * LINE_HEIGHT / area.getWidth()));
        next = 0;
        return super.refreshTicks(canvas, state, area, edge);
    }

    @Override
    @SuppressWarnings("rawtypes")
    protected TextBlock createLabel(Comparable category, float width, RectangleEdge edge, Graphics2D canvas) {
        return next++ % every == 0 ? super.createLabel(category, width, edge, canvas) : new TextBlock();
    }
}
