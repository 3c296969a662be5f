package forager.feature.cube;

import static java.util.stream.Collectors.joining;

import forager.core.data.Row;
import forager.core.sql.SqlDialect;
import java.util.List;
import java.util.Optional;

/**
 * A median or another quantile, from the counts of a column's values or bins. Between two values it is interpolated, as
 * {@code percentile} does. From bins it is an estimate, whose interval is the bin.
 */
record QuantileSql(Measure measure, CubeLayer layer) {
    private Dimension values() {
        return layer.valuesFor(measure).orElseThrow();
    }

    /** @param rows what goes after FROM; it has the columns of the groups */
    String query(List<String> groups, String rows) {
        String keys = groups.stream().map(group -> group + ", ").collect(joining());
        String each = groups.isEmpty() ? "" : "PARTITION BY " + String.join(", ", groups);
        double share = measure.kind().share();
        double deviations = layer.sampled() ? Estimates.Z * Math.sqrt(share * (1 - share)) : 0;
        return """
            SELECT %1$s min(v) FILTER (reached > floor(rank)), min(v) FILTER (reached > ceil(rank)),
              min(v) FILTER (reached > floor(rank - doubt)), min(v) FILTER (reached > ceil(rank + doubt)),
              any_value(rank), any_value(doubt), min(reached) FILTER (reached > floor(rank)), coalesce(max(reached) FILTER (reached <= floor(rank)), 0)
            FROM (SELECT %1$s v, sum(n) OVER (%2$s ORDER BY v) AS reached, (sum(n) OVER (%2$s) - 1) * %3$s AS rank, sqrt(sum(squares) OVER (%2$s)) * %4$s AS doubt
              FROM (SELECT %1$s %5$s AS v, sum(n)::DOUBLE AS n, sum(n::DOUBLE * n) AS squares FROM %6$s WHERE %5$s IS NOT NULL GROUP BY ALL))
            GROUP BY ALL""".formatted(
                        keys,
                        each,
                        SqlDialect.number(share),
                        SqlDialect.number(deviations),
                        layer.key(values()).name(),
                        rows);
    }

    /** @param found without the groups; empty for a group that has no values */
    Amount read(Optional<Row> found) {
        if (found.isEmpty() || found.get().get(0) == null) {
            return layer.sampled() ? Amount.unbounded(null) : Amount.exactly(null);
        }
        Row row = found.get();
        double rank = row.position(4);
        double low = rank < row.position(5) ? Double.NEGATIVE_INFINITY : row.position(2);
        double high = row.get(3) == null ? Double.POSITIVE_INFINITY : row.position(3);
        if (values() instanceof BinDimension bins) {
            long bin = row.count(0);
            double from = low < bins.first()
                    ? Double.NEGATIVE_INFINITY
                    : bins.edge(Math.min(row.count(2), bins.last() + 1)).doubleValue();
            double to = high > bins.last()
                    ? Double.POSITIVE_INFINITY
                    : bins.edge(row.count(3) + 1).doubleValue();
            double inside = (rank + 0.5 - row.position(7)) / (row.position(6) - row.position(7));
            return Amount.between(
                    bin < bins.first() || bin > bins.last()
                            ? null
                            : bins.edge(bin).doubleValue()
                                    + Math.min(1, inside) * bins.width().doubleValue(),
                    from,
                    to);
        }
        double below = row.position(0);
        double value = below == row.position(1) ? below : below * (1 - rank % 1) + row.position(1) * (rank % 1);
        return layer.sampled() ? Amount.between(value, low, high) : Amount.exactly(value);
    }
}
