package forager.present.chart;

import java.awt.BasicStroke;
import java.util.Optional;
import java.util.Set;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.entity.CategoryItemEntity;
import org.jfree.chart.entity.ChartEntity;
import org.jfree.chart.plot.CategoryMarker;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.ui.Layer;
import org.jspecify.annotations.Nullable;

/** For a chart of bars that can be clicked. A category goes by its value's label. */
public final class ClickedCategories {
    private ClickedCategories() {}

    public static Optional<String> of(@Nullable ChartEntity clicked) {
        return clicked instanceof CategoryItemEntity bar
                        && bar.getColumnKey() instanceof CategoryChart.Category category
                ? Optional.of(category.fullLabel())
                : Optional.empty();
    }

    /** Puts a band behind each of these. */
    public static JFreeChart mark(JFreeChart chart, Set<String> labels, Palette palette) {
        if (chart.getPlot() instanceof CategoryPlot plot) {
            for (Object key : plot.getDataset().getColumnKeys()) {
                if (key instanceof CategoryChart.Category category && labels.contains(category.fullLabel())) {
                    plot.addDomainMarker(
                            new CategoryMarker(category, palette.series(0), new BasicStroke(1), null, null, 0.2f),
                            Layer.BACKGROUND);
                }
            }
        }
        return chart;
    }
}
