package forager.chart;

import org.jfree.chart.JFreeChart;

/** A chart that is ready to be drawn, which takes no time. */
@FunctionalInterface
public interface Figure {
    JFreeChart draw(Palette palette);
}
