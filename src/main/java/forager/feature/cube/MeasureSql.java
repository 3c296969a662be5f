package forager.feature.cube;

import forager.core.data.Column;
import forager.core.data.Row;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One measure in a query on a layer: what it selects, and how that is read. Quantiles have a query of their own. */
record MeasureSql(List<String> select, Function<Row, Amount> read) {
    /** @param isFinite whether a column's values are all finite, so that a sample that has missed one cannot mislead */
    static MeasureSql of(Measure measure, CubeShape shape, CubeLayer layer, Predicate<Column> isFinite) {
        List<String> totals = measure.totals().stream()
                .map(total -> "t" + shape.totals().indexOf(total))
                .toList();
        if (measure.kind() == Measure.Kind.DISTINCT) {
            return distinct(measure, layer);
        }
        if (!layer.sampled()) {
            return new MeasureSql(List.of(exact(measure, totals)), row -> Amount.exactly(row.get(0)));
        }
        MeasureSql estimated = estimated(measure, totals, new Estimates(shape.shift()));
        return measure.columns().stream().allMatch(isFinite)
                ? estimated
                : new MeasureSql(
                        estimated.select,
                        row -> Amount.unbounded(estimated.read.apply(row).value()));
    }

    private static String exact(Measure measure, List<String> totals) {
        return switch (measure.kind()) {
            case SUM -> "sum(" + totals.get(0) + ")";
            case MEAN, RATIO -> "sum(" + totals.get(0) + ")::DOUBLE / nullif(sum(" + totals.get(1) + ")::DOUBLE, 0)";
            case MIN -> "min(" + totals.get(0) + ")";
            case MAX -> "max(" + totals.get(0) + ")";
            default -> "coalesce(sum(n), 0)::BIGINT";
        };
    }

    private static MeasureSql distinct(Measure measure, CubeLayer layer) {
        if (layer.sampled()) {
            return new MeasureSql(List.of("NULL::BIGINT"), row -> Amount.unbounded(null));
        }
        Dimension values = layer.valuesFor(measure).orElseThrow();
        return new MeasureSql(
                List.of("count(DISTINCT " + layer.key(values).name() + ")"),
                row -> values instanceof DrawnValueDimension drawn
                        ? new Estimates(drawn.shift()).count(row.position(0), row.position(0))
                        : Amount.exactly(row.get(0)));
    }

    private static MeasureSql estimated(Measure measure, List<String> totals, Estimates estimates) {
        String exact = exact(measure, totals);
        return switch (measure.kind()) {
            case SUM ->
                new MeasureSql(
                        List.of(
                                exact,
                                "sum(%1$s::DOUBLE * %1$s::DOUBLE)".formatted(totals.get(0)),
                                "max(abs(%s::DOUBLE))".formatted(totals.get(0)),
                                "count(%s)".formatted(totals.get(0))),
                        row -> row.get(0) == null
                                ? Amount.unbounded(null)
                                : estimates.sum(row.position(0), row.position(1), row.position(2), row.position(3)));
            case MEAN, RATIO -> ratio(exact, totals, measure.kind() == Measure.Kind.MEAN, estimates);
            case MIN ->
                new MeasureSql(
                        List.of(exact), row -> Amount.between(row.get(0), Double.NEGATIVE_INFINITY, row.position(0)));
            case MAX ->
                new MeasureSql(
                        List.of(exact), row -> Amount.between(row.get(0), row.position(0), Double.POSITIVE_INFINITY));
            default ->
                new MeasureSql(
                        List.of(exact, "coalesce(sum(n::DOUBLE * n), 0)"),
                        row -> estimates.count(row.position(0), row.position(1)));
        };
    }

    private static MeasureSql ratio(String exact, List<String> totals, boolean skipsNulls, Estimates estimates) {
        // DuckDB fails on the variance of what is not finite.
        UnaryOperator<String> bounded =
                total -> "CASE WHEN abs(%1$s::DOUBLE) < 1e100 THEN %1$s::DOUBLE ELSE 0 END".formatted(total);
        String top = bounded.apply(totals.get(0));
        String bottom = bounded.apply(totals.get(1));
        String counted = skipsNulls ? " FILTER (" + totals.get(1) + " > 0)" : "";
        Stream<String> figures = Stream.of(
                "sum(%2$s)",
                "count(*)",
                "var_pop(%1$s)",
                "var_pop(%2$s)",
                "covar_pop(%1$s, %2$s)",
                "avg(%1$s)",
                "min(%1$s)",
                "max(%1$s)");
        return new MeasureSql(
                Stream.concat(Stream.of(exact), figures.map(figure -> figure.formatted(top, bottom) + counted))
                        .toList(),
                row -> {
                    if (row.get(0) == null) {
                        return Amount.unbounded(null);
                    }
                    double ratio = row.position(0);
                    double units = row.position(2);
                    double residual = row.position(3) - 2 * ratio * row.position(5) + ratio * ratio * row.position(4);
                    double furthest = Math.max(row.position(8) - row.position(6), row.position(6) - row.position(7));
                    return estimates.ratio(
                            ratio, row.position(1), residual, furthest / Math.sqrt(units * row.position(3)), units);
                });
    }
}
