package forager.present.chart;

import static forager.present.chart.DrawnCharts.categories;
import static forager.present.chart.DrawnCharts.dataArea;
import static forager.present.chart.DrawnCharts.draw;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import forager.core.data.Result;
import forager.core.data.Row;
import java.awt.geom.Rectangle2D;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChartZoomTest {
    private static final Result ROWS = Result.of(
            "i bigint, lon double, lat double",
            IntStream.range(0, 100).boxed().toList(),
            i -> Row.of((long) i, 10 + i / 50.0, 59.5 + i / 100.0));

    @Test
    void barsZoomToWholeCategoriesAndKeepTheirBase() {
        JFreeChart chart = draw("bar x=i y=i", ROWS);
        ChartZoom zoom = ChartZoom.of(chart).orElseThrow();
        Rectangle2D area = dataArea(chart);
        CategoryAxis names = chart.getCategoryPlot().getDomainAxis();
        double from = names.getCategoryMiddle(10, 100, area, RectangleEdge.BOTTOM);
        double to = names.getCategoryMiddle(13, 100, area, RectangleEdge.BOTTOM);

        zoom.select(new Rectangle2D.Double(from, 50, to - from, 20), area);
        assertThat(categories(chart)).containsExactly("10", "11", "12", "13");
        assertThat(chart.getCategoryPlot().getRangeAxis().getLowerBound()).isZero();
        assertThat(chart.getCategoryPlot().getRangeAxis().getUpperBound()).isBetween(13.0, 16.0);
        zoom.move(0.25, 0);
        assertThat(categories(chart)).containsExactly("11", "12", "13", "14");
        zoom.move(-9, 0);
        assertThat(categories(chart)).containsExactly("0", "1", "2", "3");
        zoom.reset();
        assertThat(categories(chart)).hasSize(100);
        assertThat(zoom.isZoomed()).isFalse();
    }

    @Test
    void aLinesHeightFollowsAndZoomingOutEndsAtTheWhole() {
        JFreeChart chart = draw("line x=i y=i", ROWS);
        Range whole = chart.getXYPlot().getDomainAxis().getRange();
        ChartZoom zoom = ChartZoom.of(chart).orElseThrow();

        zoom.scale(0.5);
        assertThat(chart.getXYPlot().getDomainAxis().getRange().getLength())
                .isCloseTo(whole.getLength() / 2, within(1e-9));
        assertThat(chart.getXYPlot().getRangeAxis().getUpperBound()).isBetween(75.0, 82.0);
        zoom.scale(4);
        assertThat(chart.getXYPlot().getDomainAxis().getRange()).isEqualTo(whole);
        assertThat(zoom.isZoomed()).isFalse();
    }

    @Test
    void aZoomedMapStaysToScale() {
        JFreeChart chart = draw("scatter x=lon y=lat", ROWS);
        XYPlot plot = chart.getXYPlot();
        double before = plot.getDomainAxis().getRange().getLength();
        Rectangle2D area = dataArea(chart);

        ChartZoom.of(chart)
                .orElseThrow()
                .select(
                        new Rectangle2D.Double(area.getCenterX(), area.getCenterY() - 5, area.getWidth() / 4, 10),
                        area);

        Rectangle2D after = dataArea(chart);
        double east = plot.getDomainAxis().getRange().getLength();
        assertThat(east).isCloseTo(before / 4, within(0.01));
        assertThat(after.getWidth()
                        / east
                        / (after.getHeight() / plot.getRangeAxis().getRange().getLength()))
                .isBetween(0.49, 0.51);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bar x=i",
                "box x=i y=lat",
                "histogram x=lat",
                "heatmap x=i y=lat",
                "heatmap x=lon y=lat",
                "line x=i y=lat"
            })
    void theDeepestZoomDrawsAndHasAWayBack(String spec) {
        JFreeChart chart = draw(spec, ROWS);
        ChartZoom zoom = ChartZoom.of(chart).orElseThrow();
        for (int i = 0; i < 80; i++) {
            zoom.scale(0.5);
        }
        assertThat(dataArea(chart).getWidth()).isGreaterThan(300);
        assertThat(zoom.isZoomed()).isTrue();
        for (int i = 0; i < 21; i++) {
            zoom.scale(2);
        }
        assertThat(zoom.isZoomed()).isFalse();
    }
}
