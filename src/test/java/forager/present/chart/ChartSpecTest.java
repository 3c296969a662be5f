package forager.present.chart;

import static forager.present.chart.DrawnCharts.draw;
import static forager.present.chart.DrawnCharts.tick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Failure;
import java.util.List;
import java.util.Optional;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.title.TextTitle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChartSpecTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "bar x=year,month y=trips by=service",
                "density x=a y=b by=n diagonal",
                "bar x=title y=`a ``b`",
                "box y=fare",
                "line x=day",
                "heatmap x=a y=b by=c measure=median format=0.00",
                "bar x=a y=tip measure=ratio per=`the fare` format=percent title=\"Tips, \"\"x=b\"\" diagonal\""
            })
    void aLineIsWrittenAsItWasRead(String line) {
        assertThat(ChartSpec.parse(line)).hasToString(line);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", textBlock = """
            bar x=a y=b measure=mode      | Use one of count, sum, mean, median, min, max, ratio, distinct.
            bar x=a y=b measure=ratio     | measure=ratio per=COLUMN
            bar x=a y=b per=c             | measure=ratio per=COLUMN
            bar x=a measure=mean          | needs a column in y=
            heatmap x=a y=b measure=max   | needs a column in by=
            stacked x=a y=b measure=mean  | only a count or a sum
            scatter x=a y=b measure=sum   | takes no measure
            box x=a                       | needs y=
            bar x=a format=euro           | Use one of automatic, plain, percent, 0, 0.0,
            bar x=a title=Two words       | but not words
            bar x=a title="Open           | but not title="Open
            """)
    void aWrongLineIsExplained(String line, String message) {
        assertThatThrownBy(() -> ChartSpec.parse(line))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", textBlock = """
            automatic | 12345.678 | 10000 | 10K       | 12.3K
            plain     | 12345.678 | 10000 | 10,000    | 12,345.678
            percent   | 0.1234    | 0.1   | 10%       | 12.3%
            0.00      | 12345.678 | 10000 | 10,000.00 | 12,345.68
            0         | 1.26      | 0.5   | 0.5       | 1
            """)
    void theFormatIsOnTheAxisAndTheBars(String format, double value, double at, String tick, String label) {
        CategoryPlot plot = draw(
                        "bar x=k y=v format=" + format, Result.of("k string, v double", List.of(Row.of("a", value))))
                .getCategoryPlot();

        assertThat(tick(plot.getRangeAxis(), at)).isEqualTo(tick);
        assertThat(plot.getRenderer().getDefaultItemLabelGenerator().generateLabel(plot.getDataset(), 0, 0))
                .isEqualTo(label);
    }

    @Test
    void theTitleStaysUnderThatOfAnExploration() {
        JFreeChart chart = draw("bar x=k title=\"By kind\"", Result.of("k string", List.of(Row.of("a"))));
        assertThat(chart.getTitle().getText()).isEqualTo("By kind");

        Charts.titled(chart, "Sales", "All days");

        assertThat(((TextTitle) chart.getSubtitle(1)).getText()).isEqualTo("By kind");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", textBlock = """
            bar x=k y=a by=s measure=mean | HEATMAP   | heatmap x=k y=s by=a measure=mean
            heatmap x=k y=s by=a          | LINE      | line x=k y=a by=s
            heatmap x=k y=s               | STACKED   | stacked x=k by=s
            scatter x=a y=b by=s          | HEATMAP   | heatmap x=a y=b
            bar x=k y=b measure=mean      | STACKED   | stacked x=k y=b
            bar x=k y=b measure=mean      | BOX       | box x=k y=b
            bar x=k y=b                   | HISTOGRAM | histogram x=b
            histogram x=b                 | BOX       | box y=b
            """)
    void anotherKindKeepsTheColumns(String from, ChartSpec.Kind kind, String expected) {
        assertThat(KindChange.of(
                        ChartSpec.parse(from),
                        kind,
                        Optional.empty(),
                        Column.listOf("k string, s string, a double, b int")))
                .hasValue(ChartSpec.parse(expected));
    }
}
