package forager.feature.explore;

import static java.util.stream.Collectors.joining;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import forager.feature.cube.DataNotes;
import forager.feature.pack.Arguments;
import forager.feature.pack.Exploration;
import forager.feature.pack.Headline;
import forager.present.chart.Charts;
import forager.present.chart.Labels;
import forager.present.chart.Palette;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jfree.chart.JFreeChart;

/** An exploration's answer. */
public record ExplorationResult(
        Exploration exploration,
        Arguments arguments,
        String sql,
        Result result,
        Instant asOf,
        DataNotes notes,
        Filtering filtering) {
    /** Whether it describes made-up rows. */
    public boolean generated() {
        return notes.generated();
    }
    /** None for a result that was cut off, whose totals would be too small. */
    public List<Headline.Figure> headlines() {
        return result.cutOff()
                ? List.of()
                : exploration.headlines().stream()
                        .map(headline ->
                                headline.figure(filtering.forHeadlines().orElse(result)))
                        .toList();
    }

    public boolean isFlagged(Row row) {
        return exploration
                .expectation()
                .filter(expected -> expected.isBrokenBy(result, row))
                .isPresent();
    }

    /** Names the rows that break the exploration's expectation, if any do. */
    public Optional<String> warning() {
        List<String> flagged = result.rows().stream()
                .filter(this::isFlagged)
                .map(row -> exploration.labels().of(result, row, 0))
                .toList();
        return exploration
                .expectation()
                .filter(expected -> !flagged.isEmpty())
                .map(expected -> Labels.title(expected.left()) + " and " + expected.right() + " differ in "
                        + Quantities.some(flagged) + ".");
    }

    public String caption() {
        return arguments.describe()
                + filtering.caption()
                + (generated() ? " · generated data" : "")
                + (notes.staleness().isEmpty() ? "" : " · may be out of date");
    }

    public Optional<JFreeChart> chart(Palette palette) {
        return exploration
                .chart()
                .map(spec -> Charts.prepare(spec, result, exploration.labels()).draw(palette));
    }

    /** Why any of these may be out of date; empty if none is. */
    public static String staleness(List<ExplorationResult> all) {
        return all.stream()
                .flatMap(each -> each.notes.staleness().stream())
                .distinct()
                .collect(joining(" "));
    }

    /** One picture of the charts of all these findings. */
    public static void saveCharts(List<ExplorationResult> all, Path file) throws IOException {
        Charts.savePng(
                all.stream()
                        .flatMap(each -> each
                                .chart(Palette.LIGHT)
                                .map(chart -> Charts.titled(chart, each.exploration.title(), each.caption()))
                                .stream())
                        .toList(),
                file);
    }
}
