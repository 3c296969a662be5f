package forager.feature.cube;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.sql.SqlDialect;
import forager.feature.pack.Fragments;
import forager.present.chart.Bins;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/**
 * Bins of equal width, each of which holds its lower edge. Bin k starts at k times the width. Smaller and larger values have the keys
 * just outside the first and the last, and NaN the key after those.
 */
public final class BinDimension extends Dimension {
    private final Column column;
    private final BigDecimal width;
    private final long first;
    private final long last;

    /** @param width 1, 2 or 5 times a power of ten */
    BinDimension(Column column, BigDecimal width, long first, long last) {
        this.column = column;
        this.width = width.stripTrailingZeros();
        this.first = first;
        this.last = last;
    }

    /** With that many more bins on either side of a stretch, for values that the rows seen so far do not have. */
    public static BinDimension around(Column column, Stretch stretch, int atMost, int spare) {
        Bins bins = Bins.over(stretch.min(), stretch.max(), atMost, column.kind());
        BigDecimal width = bins.width();

        long first = bins.exactEdge(0).divide(width, 0, RoundingMode.FLOOR).longValue();
        // Keeps every edge inside the type's range.
        double reach = (column.kind() == Column.Kind.INTEGER ? 9e18 : column.kind() == Column.Kind.FLOAT ? 3e38 : 1e308)
                / width.doubleValue();
        long limit = (long) Math.min(1e17, reach) - 1;
        LongUnaryOperator inRange = bin -> Math.max(-limit, Math.min(limit - 1, bin));
        return new BinDimension(
                column,
                width,
                inRange.applyAsLong(first - spare),
                inRange.applyAsLong(first + bins.count() - 1 + spare));
    }

    /** The bins over a stretch of these, joined into wider ones where there would be too many. */
    public BinDimension within(long from, long to, int atMost) {
        for (long factor = 1; ; factor *= 10) {
            for (long times : new long[] {factor, 2 * factor, 5 * factor}) {
                BigDecimal wider = width.multiply(BigDecimal.valueOf(times)).stripTrailingZeros();
                long start = Math.max(Math.floorDiv(from, times), -Math.floorDiv(-first, times));
                long end = Math.min(Math.floorDiv(to, times), Math.floorDiv(last + 1, times) - 1);
                if (end - start < atMost
                        && List.of(1, 2, 5).contains(wider.unscaledValue().intValue())) {
                    return new BinDimension(column, wider, start, end);
                }
            }
        }
    }

    public long first() {
        return first;
    }

    public long last() {
        return last;
    }

    public BigDecimal width() {
        return width;
    }

    public BigDecimal edge(long bin) {
        return width.multiply(BigDecimal.valueOf(bin)).stripTrailingZeros();
    }

    long nanKey() {
        return last + 2;
    }

    /** The rows in these bins and those between them. */
    public Filter between(long from, long to) {
        if (from == to && column.kind() == Column.Kind.INTEGER && width.compareTo(BigDecimal.ONE) == 0) {
            return edgeTest(Filter.Operator.EQUAL, from);
        }
        return edgeTest(Filter.Operator.AT_LEAST, from).and(edgeTest(Filter.Operator.LESS, to + 1));
    }

    public Filter below() {
        return edgeTest(Filter.Operator.LESS, first);
    }

    public Filter above() {
        Filter larger = edgeTest(Filter.Operator.AT_LEAST, last + 1);
        return column.kind().isFloating()
                ? larger.and(new Filter.Compare(Field.of(column), Filter.Operator.UNEQUAL, "NaN"))
                : larger;
    }

    private Filter edgeTest(Filter.Operator operator, long bin) {
        return new Filter.Compare(Field.of(column), operator, Bins.number(edge(bin), column.kind()));
    }

    @Override
    String keyType() {
        return "bigint";
    }

    /** A division can round a value into the next bin, so it only finds the nearest edge, and a comparison finds the side. */
    @Override
    String key(RowSql sql) {
        String value = sql.approximate(column);
        Column compared = column.kind() == Column.Kind.DECIMAL ? new Column(column.name(), "double") : column;
        String low = RowSql.number(compared, edge(first));
        String high = RowSql.number(compared, edge(last + 1));
        String nearest =
                "cast(floor(" + value + " / " + SqlDialect.number(width.doubleValue()) + " + 0.5E0) AS bigint)";
        String edge;
        if (column.kind() == Column.Kind.INTEGER) {
            edge = nearest + " * " + width.toPlainString();
        } else {
            edge = width.scale() > 0
                    ? nearest + " / "
                            + SqlDialect.number(BigDecimal.ONE.divide(width).doubleValue())
                    : nearest + " * " + SqlDialect.number(width.doubleValue());
            edge = column.kind() == Column.Kind.FLOAT ? asFloat(edge) : edge;
        }
        String bin = column.kind() == Column.Kind.INTEGER && width.compareTo(BigDecimal.ONE) == 0
                ? "cast(" + value + " AS bigint)"
                : nearest + " - CASE WHEN " + value + " < " + edge + " THEN 1 ELSE 0 END";
        return "CASE WHEN %1$s >= %2$s AND %1$s < %3$s THEN %4$s WHEN %1$s < %2$s THEN %5$s%6$s WHEN %1$s IS NOT NULL THEN %7$s END"
                .formatted(
                        value,
                        low,
                        high,
                        bin,
                        whole(first - 1),
                        column.kind().isFloating() ? " WHEN " + sql.isNan(column) + " THEN " + whole(nanKey()) : "",
                        whole(last + 1));
    }

    /** Hive's vectorised cast to float does not round. Splitting off a double's last 29 bits does the same on every engine. */
    private static String asFloat(String number) {
        return "((%1$s) * 536870913E0 - ((%1$s) * 536870913E0 - (%1$s)))".formatted(number);
    }

    private static String whole(long number) {
        return "cast(" + number + " AS bigint)";
    }

    @Override
    List<Column> columns() {
        return List.of(column);
    }

    @Override
    Optional<String> from(Dimension stored, Column key, Fragments fragments) {
        if (equals(stored) || !(stored instanceof BinDimension finer) || !finer.column.equals(column)) {
            return super.from(stored, key, fragments);
        }
        Optional<Long> start = finer.binStartingAt(edge(first));
        Optional<Long> end = finer.binStartingAt(edge(last + 1));
        BigDecimal[] times = width.divideAndRemainder(finer.width);
        if (start.isEmpty() || end.isEmpty() || times[1].signum() != 0) {
            return Optional.empty();
        }
        return Optional.of(
                "CASE WHEN %1$s = %2$s THEN %3$s WHEN %1$s < %4$s THEN %5$s WHEN %1$s >= %6$s THEN %7$s ELSE (%1$s::BIGINT - (%4$s)) // %8$s + (%9$s) END"
                        .formatted(
                                key.name(),
                                finer.nanKey(),
                                nanKey(),
                                start.get(),
                                first - 1,
                                end.get(),
                                last + 1,
                                times[0].longValue(),
                                first));
    }

    private Optional<Long> binStartingAt(BigDecimal value) {
        BigDecimal[] bin = value.divideAndRemainder(width);
        boolean isEdge =
                bin[1].signum() == 0 && value.compareTo(edge(first)) >= 0 && value.compareTo(edge(last + 1)) <= 0;
        return isEdge ? Optional.of(bin[0].longValue()) : Optional.empty();
    }

    @Override
    Optional<Filter> translate(Filter filter, Column key) {
        return RangeKeys.translate(filter, column, key, nanKey(), compare -> {
            Optional<Long> bin = binStartingAt(new BigDecimal(compare.value()));
            boolean atLowerEdge =
                    compare.operator() == Filter.Operator.AT_LEAST || compare.operator() == Filter.Operator.LESS;
            boolean oneValueEach = column.kind() == Column.Kind.INTEGER && width.compareTo(BigDecimal.ONE) == 0;
            return bin.filter(found -> atLowerEdge || (oneValueEach && found <= last));
        });
    }

    @Override
    List<String> words() {
        return words("bins", column, List.of(width, first, last));
    }
}
