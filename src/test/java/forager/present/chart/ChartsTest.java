package forager.present.chart;

import static forager.present.chart.DrawnCharts.draw;
import static forager.present.chart.DrawnCharts.note;
import static forager.present.chart.DrawnCharts.query;
import static forager.present.chart.DrawnCharts.tick;
import static forager.present.chart.DrawnCharts.ys;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.job.Quantities;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYBlockRenderer;
import org.jfree.data.category.CategoryDataset;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.XYZDataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChartsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
            SELECT 'v' || i AS vendor, count(*) FROM range(3) r(i) GROUP BY 1                     | bar x=vendor y=`count_star()`
            SELECT DATE '2024-01-01' + i::INT AS day, i AS n FROM range(50) r(i)                  | line x=day y=n
            SELECT i % 4 AS month, 'v' || i // 4 AS vendor, 1 AS n FROM range(8) r(i)             | stacked x=month y=n by=vendor
            SELECT i % 7 AS day, i // 7 AS hour, i AS n FROM range(168) r(i)                      | heatmap x=day y=hour by=n
            SELECT i / 7 AS miles, i / 3 AS fare FROM range(99) r(i)                              | scatter x=miles y=fare
            SELECT 'a' AS s, 1 AS vendor_id, i / 3 AS fare FROM range(99) r(i)                    | histogram x=fare
            SELECT 'a' AS s FROM range(9)                                                         | bar x=s
            """)
    void theFirstGuessSuitsTheResult(String sql, String expected) {
        Result rows = query(sql);
        ChartGuess guess = new ChartGuess(rows);

        assertThat(guess.best()).hasValue(ChartSpec.parse(expected)).get().hasToString(expected);
        Stream.of("BAR", "STACKED", "LINE", "HISTOGRAM", "BOX", "SCATTER", "HEATMAP")
                .flatMap(kind -> guess.ofKind(ChartSpec.Kind.valueOf(kind)).stream())
                .forEach(spec ->
                        assertThat(draw(spec.toString(), rows).getPlot()).isNotNull());
    }

    @Test
    void aLargeResultIsBinnedOrThinnedAndSaysSo() {
        Result rows = query(
                "SELECT i, CASE i WHEN 77777 THEN 1e3 WHEN 5 THEN NULL ELSE i % 10 / 10 END AS y, 'k' || (i % 3) AS k FROM range(100000) r(i)");

        JFreeChart line = draw("line x=i y=y", rows);
        assertThat(ys(line.getXYPlot().getDataset()).max())
                .as("the peak is kept")
                .hasValue(1000);
        assertThat(note(line)).contains("Thinned to", "of 99,999 points", "for lack of a value: 1 row");
        assertThat(note(draw("scatter x=i y=y", rows))).contains("Thinned to 5,000 of 99,999");
        JFreeChart histogram = draw("histogram x=i", rows);
        assertThat(ys(histogram.getXYPlot().getDataset())).hasSize(50).containsOnly(2000.0);
        assertThat(note(histogram)).isEqualTo("100,000 values in bins of 2000.");
        CategoryDataset counts = draw("bar x=k", rows).getCategoryPlot().getDataset();
        assertThat(counts.getValue(0, 0)).isEqualTo(33_334.0);
        JFreeChart heat = draw("heatmap x=i y=k", rows);
        XYZDataset cells = (XYZDataset) heat.getXYPlot().getDataset();
        assertThat(IntStream.range(0, cells.getItemCount(0))
                        .mapToDouble(i -> cells.getZValue(0, i))
                        .sum())
                .isEqualTo(100_000);
        assertThat(note(heat)).contains("in bins of 5000");
    }

    private static List<String> categories(String spec, String sql) {
        return DrawnCharts.categories(draw(spec, query(sql)));
    }

    @Test
    void tooManyBarsLeaveTheLargestAndASequenceStaysWhole() {
        String rows = "SELECT 'v' || i AS name, i, CASE WHEN i >= 40 THEN i ELSE 1 END AS n FROM range(100) r(i)";
        assertThat(categories("bar x=name y=n", rows))
                .hasSize(60)
                .startsWith("v40")
                .endsWith("v99");
        assertThat(note(draw("bar x=name y=n", query(rows)))).isEqualTo("The largest 60 of 100.");
        assertThat(categories("bar x=i y=n", rows)).hasSize(100);
        assertThat(categories("bar x=d", "SELECT (DATE '2024-01-01' + i::int)::text AS d FROM range(366) r(i)"))
                .hasSize(366);
    }

    @Test
    void anOutlierStandsApartFromTheBins() {
        JFreeChart chart = draw(
                "histogram x=a",
                query(
                        "SELECT CASE i WHEN 0 THEN -5e5 WHEN 1 THEN 1e9 WHEN 2 THEN 2e6 ELSE i % 50 END::double AS a FROM range(1003) r(i)"));
        XYDataset data = chart.getXYPlot().getDataset();
        assertThat(ys(data)).hasSize(50).containsOnly(20.0);
        assertThat(List.of(data.getYValue(1, 0), data.getYValue(1, 1))).containsExactly(1.0, 2.0);
        assertThat(note(chart))
                .contains(
                        "1,000 values in bins of 1.",
                        "1 value under 0, down to -500,000; 2 values from 50 up to 1,000,000,000");
    }

    @Test
    void aBinnedSideGrowsUpwardsAndKeepsItsEmptyBins() {
        JFreeChart chart =
                draw("heatmap x=k y=a", query("SELECT 'k' AS k, i % 100 + (i // 100) * 190 AS a FROM range(200) r(i)"));
        ValueAxis up = chart.getXYPlot().getRangeAxis();
        assertThat(up.isInverted()).isFalse();
        assertThat(up.getRange().getLength()).isEqualTo(29);
        assertThat(List.of(tick(up, 0), tick(up, 15), tick(up, 29))).containsExactly("0", "150", "290");
        assertThat(chart.getXYPlot().getDataset().getItemCount(0)).isEqualTo(20);
    }

    @Test
    void fewNumbersGrowUpwardsAndKeepTheStepsBetweenThem() {
        XYPlot plot = draw(
                        "heatmap x=a y=b",
                        query(
                                "SELECT a::double AS a, b FROM (VALUES (0.1, 7), (0.2, 2), (0.5, 4), (0.5, NULL)) t(a, b)"))
                .getXYPlot();
        assertThat(IntStream.range(0, 5).mapToObj(i -> tick(plot.getDomainAxis(), i)))
                .containsExactly("0.1", "0.2", "0.3", "0.4", "0.5");
        assertThat(IntStream.range(0, 7).mapToObj(i -> tick(plot.getRangeAxis(), i)))
                .containsExactly("2", "3", "4", "5", "6", "7", "NULL");
        assertThat(ys(plot.getDataset())).containsExactly(5.0, 0.0, 2.0, 6.0);
        assertThat(plot.getRangeAxis().isInverted()).isFalse();
    }

    @Test
    void anOutlierStandsApartThoughNearlyAllValuesAreZero() {
        JFreeChart chart = draw(
                "histogram x=toll",
                query("SELECT CASE WHEN i = 0 THEN 99999 WHEN i < 30 THEN i ELSE 0 END AS toll FROM range(1000) r(i)"));
        assertThat(note(chart)).startsWith("999 values in bins of 1.").contains("1 value from 30 up to 99,999");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "heatmap x=pickup_lon y=pickup_lat",
                "scatter x=pickup_lon y=pickup_lat",
                "density x=pickup_lon y=pickup_lat by=n"
            })
    void coordinatesAreToScaleWithNorthUp(String spec) {
        JFreeChart chart = draw(
                spec,
                query(
                        "SELECT (10 + i % 20 / 10)::double AS pickup_lon, (59.5 + i // 20 / 10)::double AS pickup_lat, 1 AS n FROM range(200) r(i)"));
        for (int width : new int[] {400, 1200}) {
            ChartRenderingInfo drawn = new ChartRenderingInfo();
            chart.createBufferedImage(width, 400, drawn);
            Rectangle2D area = drawn.getPlotInfo().getDataArea();
            XYPlot plot = chart.getXYPlot();
            double pixelsEast =
                    area.getWidth() / plot.getDomainAxis().getRange().getLength();
            double pixelsNorth =
                    area.getHeight() / plot.getRangeAxis().getRange().getLength();
            assertThat(pixelsEast / pixelsNorth)
                    .as("at 60° a degree east is half of one north")
                    .isBetween(0.49, 0.51);
            assertThat(plot.getRangeAxis().isInverted()).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"heatmap", "scatter"})
    void aMapLeavesOutCoordinatesOfZeroAndSaysSo(String kind) {
        JFreeChart chart = draw(
                kind + " x=longitude y=latitude",
                query(
                        "SELECT if(i < 20, 0, -74 + sin(i) / 10) AS longitude, if(i < 20, 0, 40.7 + cos(i * 7) / 10) AS latitude FROM range(1000) r(i)"));
        assertThat(chart.getXYPlot().getRangeAxis().getRange().getLength()).isLessThan(0.5);
        assertThat(note(chart)).isEqualTo("Not drawn, for lying far from the rest: 20 rows.");
    }

    @Test
    void textThatIsATimeOrLiesAlongALineAscends() {
        assertThat(categories("line x=m y=i", "SELECT 'q' || (i % 3) AS m, i FROM range(9) r(i)"))
                .containsExactly("q0", "q1", "q2");
        assertThat(categories("bar x=m y=i", "SELECT '2013-0' || (i % 2 + 1) AS m, i FROM range(8) r(i)"))
                .containsExactly("2013-01", "2013-02");
    }

    @Test
    void monthsAscendThoughTheRowsComeSeriesBySeries() {
        assertThat(categories(
                        "bar x=m y=n by=s",
                        "FROM (VALUES ('green', 3, 1), ('yellow', 1, 1), ('yellow', 3, 1)) t(s, m, n)"))
                .containsExactly("1", "3");
    }

    @Test
    void aCategoryWithOnlySmallSeriesKeepsItsPlace() {
        assertThat(categories(
                        "bar x=k y=n by=s",
                        "SELECT if(i = 0, 'first', 'second') AS k, i AS s, i AS n FROM range(15) r(i)"))
                .containsExactly("first", "second");
    }

    @Test
    void longNamesManySeriesAndSmallValuesCanBeToldApart() {
        assertThat(categories("bar x=p y=i", "SELECT 'service=green/year=2024/month=' || i AS p, i FROM range(2) r(i)"))
                .containsExactly("green/2024/0", "green/2024/1");
        assertThat(categories("bar x=p y=i", "SELECT repeat('x', 30) || i AS p, i FROM range(2) r(i)"))
                .doesNotHaveDuplicates();
        for (Palette palette : Palette.values()) {
            assertThat(IntStream.range(0, 12).mapToObj(palette::series)).doesNotHaveDuplicates();
        }
        assertThat(Quantities.compact(0.00041234)).isEqualTo("0.000412");
        XYBlockRenderer cells = (XYBlockRenderer) draw(
                        "heatmap x=a y=b by=rate",
                        query("SELECT 'a' || i AS a, 'b' AS b, (i + 1) / 8 AS rate FROM range(2) r(i)"))
                .getXYPlot()
                .getRenderer();
        assertThat(cells.getPaintScale().getPaint(0.25)).isEqualTo(Palette.LIGHT.ramp(1));
    }

    @Test
    void aValueOnAnEdgeIsInTheBinThatStartsThere() {
        Bins bins = Bins.over(0, 1.9, 24, Column.Kind.DOUBLE);

        assertThat(IntStream.range(0, 20).mapToObj(i -> bins.name(bins.indexOf(i / 10.0))))
                .startsWith("0", "0.1", "0.2", "0.3")
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bar x=a y=b",
                "line x=a y=b",
                "scatter x=a y=b",
                "histogram x=a",
                "heatmap x=a y=b",
                "stacked x=a by=b",
                "box x=a y=b",
                "box y=a",
                "line x=a y=b measure=median",
                "heatmap x=a y=b by=b measure=mean",
                "bar x=a y=a measure=ratio per=b format=percent"
            })
    void noRowsOneRowAndExtremeValuesAllDraw(String spec) {
        for (String values :
                List.of("(NULL, NULL)", "(1, 1)", "(-1e300, 'nan'::DOUBLE), (1e300, 'inf'::DOUBLE), (0, 0)")) {
            assertThat(draw(spec, query("SELECT a::DOUBLE AS a, b::DOUBLE AS b FROM (VALUES " + values + ") t(a, b)"))
                            .getPlot())
                    .isNotNull();
        }
    }
}
