package forager.present.chart;

import static forager.present.chart.DrawnCharts.bar;
import static forager.present.chart.DrawnCharts.categories;
import static forager.present.chart.DrawnCharts.draw;
import static forager.present.chart.DrawnCharts.note;
import static forager.present.chart.DrawnCharts.query;
import static forager.present.chart.DrawnCharts.ys;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Failure;
import java.util.List;
import java.util.stream.IntStream;
import org.jfree.chart.JFreeChart;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.XYZDataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartMeasureTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " | ", textBlock = """
            count       | count(v)
            sum         | sum(v)
            mean        | avg(v)
            median      | median(v)
            min         | min(v)
            max         | max(v)
            distinct    | count(DISTINCT v)
            ratio per=w | sum(v) / sum(w) FILTER (v IS NOT NULL)
            """)
    void barsLinesCellsAndOtherEqualSql(String measure, String sql) {
        // The higher a series' number, the more rows it has and the larger they are.
        String table =
                "(SELECT i % 2 AS k, s, if(i = 3, NULL, s * 100 + i * i % 17) AS v, i + 1 AS w FROM range(15) a(s), range(200) b(i) WHERE i < 10 + s * 7)";
        Result rows = query("FROM " + table);
        Row expected = query(
                        "SELECT (SELECT %1$s FROM %2$s WHERE k = 1), (SELECT %1$s FROM %2$s WHERE k = 1 AND s < 4), (SELECT %1$s FROM %2$s WHERE k = 1 AND s = 14)"
                                .formatted(sql, table))
                .rows()
                .get(0);

        JFreeChart bars = draw("bar x=k y=v measure=" + measure, rows);
        assertThat(bars.getCategoryPlot().getDataset().getValue(0, 1).doubleValue())
                .isEqualTo(expected.position(0));
        assertThat(note(bars)).endsWith("Skipped 15 NULLs.");
        assertThat(draw("line x=k y=v measure=" + measure, rows)
                        .getXYPlot()
                        .getDataset()
                        .getYValue(0, 1))
                .isEqualTo(expected.position(0));

        JFreeChart series = draw("bar x=k y=v by=s measure=" + measure, rows);
        assertThat(bar(series, "Other", "1").doubleValue()).isEqualTo(expected.position(1));
        assertThat(note(series)).contains("\"Other\" holds the 4 ");
        XYDataset lines =
                draw("line x=k y=v by=s measure=" + measure, rows).getXYPlot().getDataset();
        assertThat(lines.getYValue(lines.indexOf("Other"), 1)).isEqualTo(expected.position(1));

        XYZDataset cells = (XYZDataset) draw("heatmap x=k y=s by=v measure=" + measure, rows)
                .getXYPlot()
                .getDataset();
        assertThat(IntStream.range(0, cells.getItemCount(0))
                        .filter(i -> cells.getXValue(0, i) == 1 && cells.getYValue(0, i) == 14)
                        .mapToDouble(i -> cells.getZValue(0, i)))
                .containsExactly(expected.position(2));
    }

    @Test
    void theLargestAreThoseOfTheMeasureAndNotOfTheSum() {
        Result rows = query(
                "SELECT 'k' || k AS name, k + 1 AS v FROM range(70) a(k), range(100) b(i) WHERE i < if(k < 10, 100, 1)");

        JFreeChart means = draw("bar x=name y=v measure=mean", rows);

        assertThat(categories(means)).hasSize(60).startsWith("k69").endsWith("k10");
        assertThat(means.getCategoryPlot().getRangeAxis().getLabel()).isEqualTo("Mean of v");
        assertThat(categories(draw("bar x=name y=v", rows))).startsWith("k9");
    }

    @Test
    void whatCannotBeMeasuredIsCountedInTheNote() {
        Result rows = query(
                "SELECT k, v::double AS v, w FROM (VALUES ('a', '1', 0), ('a', 'nan', 1), ('a', '3', 0), ('b', NULL, 1), (NULL, 'inf', 1), (NULL, '6', 4)) t(k, v, w)");

        JFreeChart means = draw("bar x=k y=v measure=mean", rows);
        assertThat(categories(means)).containsExactly("NULL", "a", "b");
        assertThat(bar(means, "Mean of v", "a")).isEqualTo(2.0);
        assertThat(bar(means, "Mean of v", "b")).isNull();
        assertThat(note(means)).isEqualTo("Skipped 1 NULL and 2 NaN or infinite values.");
        assertThat(note(draw("bar x=k y=v measure=ratio per=w", rows))).endsWith("for dividing by zero: 1 ratio.");
        assertThat(bar(draw("bar x=w y=k measure=distinct", rows), "Distinct count of k", "1"))
                .isEqualTo(2.0);
    }

    @Test
    void aLineOverManyTimesIsBinnedAndFallsToZeroInAGap() {
        JFreeChart chart = draw(
                "line x=t",
                query(
                        "SELECT TIMESTAMP '2024-01-01' + to_minutes(i + if(i < 600, 0, 4800)) AS t FROM range(1200) r(i)"));

        assertThat(note(chart)).isEqualTo("T in bins of 60 min.");
        assertThat(ys(chart.getXYPlot().getDataset())).hasSize(100).containsOnly(60.0, 0.0);
    }

    @ParameterizedTest
    @CsvSource({"distinct, 1000000, '1,000,000 distinct values'", "median, 10000000, '10,000,000 values'"})
    void pastItsLimitAMeasureIsRefused(String measure, long limit, String message) {
        ChartSpec spec = ChartSpec.parse("bar x=k y=v measure=" + measure);
        ChartRows shape = new ChartRows(Column.listOf("k string, v bigint"), sink -> {}, Labels.NONE);
        Tallies<String> tallies = new Tallies<>(spec, shape);
        for (long i = 0; i < limit; i++) {
            tallies.add("a", Row.of("a", i));
        }

        assertThatThrownBy(() -> tallies.add("a", Row.of("a", -1L)))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll(message, "GROUP BY");
    }

    @Test
    void aBoxHasExactQuartilesAndAFarValueDoesNotFlattenIt() {
        Result rows = query("SELECT 'a' AS k, unnest([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 20, 24, 1000000, NULL]) AS v");

        JFreeChart chart = draw("box x=k y=v", rows);

        Box box = (Box) bar(chart, "V", "a");
        assertThat(List.of(box.lowWhisker, box.lowerQuartile, box.median, box.upperQuartile, box.highWhisker))
                .containsExactly(1.0, 4.25, 7.5, 10.75, 20.0);
        assertThat(box.dots).containsExactly(24.0);
        assertThat(chart.getCategoryPlot().getRangeAxis().getUpperBound()).isBetween(24.0, 30.0);
        assertThat(note(chart)).endsWith("Beyond the axis: 1 value up to 1,000,000. Skipped 1 NULL.");
        assertThat(bar(draw("box y=v", rows), "V", "All rows").doubleValue()).isEqualTo(7.5);
    }
}
