package forager.present.chart;

import java.awt.BasicStroke;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.ValueMarker;

/** A chart that is ready to be drawn, which takes no time. */
@FunctionalInterface
public interface Figure {
    JFreeChart draw(Palette palette);

    /** For a line or points: the same, with a crosshair at one point. */
    default Figure marking(double x, double y) {
        return palette -> {
            JFreeChart chart = draw(palette);
            chart.getXYPlot().addDomainMarker(new ValueMarker(x, palette.series(1), new BasicStroke(1)));
            chart.getXYPlot().addRangeMarker(new ValueMarker(y, palette.series(1), new BasicStroke(1)));
            return chart;
        };
    }
}
