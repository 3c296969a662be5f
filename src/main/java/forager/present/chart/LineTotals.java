package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Measures the rows at each value of a number or a time, or in bins of it, and draws the results as lines. */
record LineTotals(PointChart line, String note) {
    private static final int MAX_STEPS = 5000;

    /** For fractions and timestamps. Past this, few rows are likely to share one. */
    private static final int MAX_READINGS = 400;

    private static final int BINS = 200;
    private static final int MAX_POINTS = 100_000;

    static LineTotals of(ChartSpec spec, ChartRows rows) {
        Column x = rows.column(spec.x().get(0));
        int across = rows.axisColumn(x.name());
        boolean steps = x.kind() == Column.Kind.INTEGER || x.kind() == Column.Kind.DATE;
        Bulk bulk = hasOver(steps ? MAX_STEPS : MAX_READINGS, rows, across) ? Bulk.of(rows, across) : null;
        Bins bins = bulk == null ? null : bulk.bins(BINS, x.kind());
        int by = spec.by().map(rows::indexOf).orElse(-1);
        Tallies<List<String>> tallies = new Tallies<>(spec, rows);
        long[] missingAndFar = {0, 0};
        rows.forEach(row -> {
            double position = row.position(across);
            if (!Double.isFinite(position)) {
                missingAndFar[0]++;
            } else if (bulk != null && !bulk.has(position)) {
                missingAndFar[1]++;
            } else {
                double at = bins == null ? position + 0.0 : bins.edge(bins.indexOf(position));
                tallies.add(List.of(Double.toString(at), by < 0 ? "" : rows.label(row, by)), row);
            }
            if (tallies.groups().size() > MAX_POINTS) {
                throw new Failure("These lines would have over " + Quantities.exact(MAX_POINTS)
                        + " points. Choose a column with fewer values for the series.");
            }
        });
        String note = (bins == null ? "" : " " + Labels.title(x.name()) + " in bins of " + bins.describeWidth() + ".")
                + tallies.noteOnSums()
                + OtherSeries.merge(tallies)
                + tallies.noteOnSkipped()
                + Bulk.noteOnFar(missingAndFar[1])
                + ChartRows.noteOnMissing(missingAndFar[0]);
        return new LineTotals(line(spec, x, tallies, bins), note.strip());
    }

    private static boolean hasOver(int most, ChartRows rows, int column) {
        Set<Double> seen = new HashSet<>();
        rows.forEachWhile(row -> {
            seen.add(row.position(column));
            return seen.size() <= most;
        });
        return seen.size() > most;
    }

    private static PointChart line(ChartSpec spec, Column x, Tallies<List<String>> tallies, @Nullable Bins bins) {
        List<Column> results = tallies.results();
        // A bin with no rows has a count of zero, and the line must not pass over it.
        boolean zeros = tallies.statistic().addsUp() || tallies.statistic().counts();
        List<Row> points = new ArrayList<>();
        Map<String, Map<Double, Number>> lines = new LinkedHashMap<>();
        tallies.groups().forEach((key, own) -> {
            for (int i = 0; i < own.size(); i++) {
                Number result = own.get(i).result();
                if (result != null) {
                    String series = spec.by().isPresent()
                            ? key.get(1)
                            : Labels.title(results.get(i).name());
                    lines.computeIfAbsent(series, name -> new HashMap<>()).put(Double.valueOf(key.get(0)), result);
                }
            }
        });
        lines.forEach((series, values) -> {
            for (int bin = 0; zeros && bins != null && bin < bins.count(); bin++) {
                values.putIfAbsent(bins.edge(bin), 0);
            }
            values.forEach((at, value) -> points.add(Row.of(at, value, series)));
        });
        Column y = results.size() == 1
                ? results.get(0)
                : new Column(spec.measure().statistic().title(), "double");
        List<Column> columns = Column.withDistinctNames(List.of(x, y, new Column("series", "string")));
        ChartSpec drawn = new ChartSpec(
                ChartSpec.Kind.LINE,
                List.of(columns.get(0).name()),
                List.of(columns.get(1).name()),
                Optional.of(columns.get(2).name()),
                spec.diagonal(),
                ChartMeasure.AUTOMATIC,
                spec.style());
        return new PointChart(
                drawn, new ChartRows(columns, new Result(columns, points, /* cutOff= */ false)::sendTo, Labels.NONE));
    }

    Drawing draw(Palette palette, NumberStyle numbers) {
        return line.draw(palette, numbers).noting(note);
    }
}
