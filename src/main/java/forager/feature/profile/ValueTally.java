package forager.feature.profile;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.present.chart.Bins;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Gathers what one run of values.hql says of one column. */
final class ValueTally {
    static final int TOP_VALUES = 10;

    private final ColumnStats stats;
    private final Bins bins;
    private final BigDecimal centre;
    private final long[] histogram;
    private final List<Quartiles.Group> groups = new ArrayList<>();
    private final List<ColumnProfile.Count> candidates = new ArrayList<>();

    /** How the candidates for a top value are written. */
    private final Map<BigDecimal, String> spellings = new TreeMap<>();

    private BigDecimal sum = BigDecimal.ZERO;
    private boolean sumOverflowed;
    private long distinct;

    ValueTally(ColumnStats stats) {
        this(stats, Double.isFinite(stats.centre()) ? BigDecimal.valueOf(stats.centre()) : BigDecimal.ZERO);
    }

    private ValueTally(ColumnStats stats, BigDecimal centre) {
        this.stats = stats;
        this.bins = stats.bins();
        this.centre = stats.hasRange() ? stats.nearest(centre) : BigDecimal.ZERO;
        this.histogram = new long[bins.count()];
    }

    ColumnStats stats() {
        return stats;
    }

    Bins bins() {
        return bins;
    }

    /** Values are grouped by their distance from here. */
    BigDecimal centre() {
        return centre;
    }

    /** What the query subtracts from each value before it makes a double of it. */
    BigDecimal origin() {
        return stats.isCountedInUnits() ? centre : BigDecimal.ZERO;
    }

    /** Takes a row of values.hql's answer. */
    void add(Row row) {
        long rows = row.count(3);
        distinct += row.count(4);
        if (row.get(2) != null) {
            candidates.add(new ColumnProfile.Count(stats.respell(row.text(2)), rows));
        }
        if (row.get(5) == null || bins.count() == 0) {
            return;
        }
        // The query numbers the bins from the origin, rounded towards zero.
        long bin = row.count(1)
                + origin().divideToIntegralValue(bins.width())
                        .subtract(bins.exactEdge(0).divideToIntegralValue(bins.width()))
                        .longValue();
        histogram[(int) Math.max(0, Math.min(bins.count() - 1, bin))] += rows;

        int ends = stats.isCountedInUnits() ? 7 : 5;
        Quartiles.Group group = new Quartiles.Group(number(row, ends), number(row, ends + 1), rows);
        groups.add(group);
        if (row.get(2) != null) {
            spellings.put(group.min(), stats.respell(row.text(2)));
        }
        if (Double.isFinite(row.position(9))) {
            BigDecimal count = BigDecimal.valueOf(rows);
            // A long sum of doubles can drift out of the group's range.
            sum = sum.add(number(row, 9)
                    .add(origin().multiply(count))
                    .max(group.min().multiply(count))
                    .min(group.max().multiply(count)));
        } else {
            sumOverflowed = true;
        }
    }

    private BigDecimal number(Row row, int column) {
        BigDecimal number = new BigDecimal(row.text(column));
        return stats.isCountedInUnits() ? number.movePointLeft(stats.scale()) : number;
    }

    /** An empty tally around a better centre, if the rough median was too far off for the quartiles to keep their bound. */
    Optional<ValueTally> retry() {
        if (groups.isEmpty()) {
            return Optional.empty();
        }
        Quartiles quartiles = new Quartiles(groups);
        ValueTally next = new ValueTally(stats, quartiles.centre());
        return quartiles.keepErrorBound() || next.centre.compareTo(centre) == 0 ? Optional.empty() : Optional.of(next);
    }

    ColumnProfile finish(long rows) {
        Column column = stats.column();
        Row ends = stats.ends();
        long finite = Arrays.stream(histogram).sum();
        return new ColumnProfile(
                column,
                rows,
                rows - stats.values(),
                column.kind() == Column.Kind.NESTED ? OptionalLong.empty() : OptionalLong.of(distinct),
                ends.textOrNull(0),
                ends.textOrNull(1),
                column.kind().isNumber() && finite > 0 && !sumOverflowed
                        ? Optional.of(sum.divide(BigDecimal.valueOf(finite), new MathContext(50)))
                        : Optional.empty(),
                groups.isEmpty()
                        ? List.of()
                        : new Quartiles(groups)
                                .ranges().stream().map(this::quartile).toList(),
                candidates.stream()
                        .sorted(Comparator.comparingLong(ColumnProfile.Count::rows)
                                .reversed()
                                .thenComparing(ColumnProfile.Count::name))
                        .limit(TOP_VALUES)
                        .toList(),
                bins,
                IntStream.range(0, bins.count())
                        .mapToObj(bin -> new ColumnProfile.Count(bins.name(bin), histogram[bin]))
                        .toList());
    }

    private ColumnProfile.Quartile quartile(Quartiles.Range range) {
        BigDecimal value = range.estimate();
        boolean lostDigits =
                !stats.isCountedInUnits() && !stats.column().kind().isFloating() && value.doubleValue() >= 0x1p53;
        if (lostDigits || range.width().signum() > 0) {
            return new ColumnProfile.Quartile(stats.text(stats.nearest(value)), true);
        }
        return new ColumnProfile.Quartile(spellings.getOrDefault(value, stats.text(value)), false);
    }
}
