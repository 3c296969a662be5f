package forager.present.chart;

import forager.core.data.Result;
import forager.testing.Rig;
import forager.testing.Target;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.title.TextTitle;
import org.jfree.data.category.CategoryDataset;
import org.jfree.data.xy.XYDataset;

/** Draws charts of queries, and reads what they show. */
final class DrawnCharts {
    private DrawnCharts() {}

    static Result query(String sql) {
        try (Rig rig = new Rig(Target.LOCAL)) {
            return rig.inSession(session -> session.query(sql));
        }
    }

    static JFreeChart draw(String spec, Result rows) {
        JFreeChart chart =
                Charts.prepare(ChartSpec.parse(spec), rows, Labels.NONE).draw(Palette.LIGHT);
        dataArea(chart);
        return chart;
    }

    static Rectangle2D dataArea(JFreeChart chart) {
        ChartRenderingInfo drawn = new ChartRenderingInfo();
        chart.createBufferedImage(600, 400, drawn);
        return drawn.getPlotInfo().getDataArea();
    }

    static String note(JFreeChart chart) {
        return ((TextTitle) chart.getSubtitle(chart.getSubtitleCount() - 1)).getText();
    }

    static DoubleStream ys(XYDataset data) {
        return IntStream.range(0, data.getItemCount(0)).mapToDouble(i -> data.getYValue(0, i));
    }

    static List<String> categories(JFreeChart chart) {
        List<?> keys = chart.getCategoryPlot().getDataset().getColumnKeys();
        return keys.stream().map(String::valueOf).toList();
    }

    static Number bar(JFreeChart chart, String series, String category) {
        CategoryDataset data = chart.getCategoryPlot().getDataset();
        return data.getValue(data.getRowIndex(series), categories(chart).indexOf(category));
    }

    static String tick(ValueAxis axis, double value) {
        return ((NumberAxis) axis).getNumberFormatOverride().format(value);
    }
}
