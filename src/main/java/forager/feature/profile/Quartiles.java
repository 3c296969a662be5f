package forager.feature.profile;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Finds a column's quartiles among groups of its values, of which only the ends and the sizes are known. */
final class Quartiles {
    private static final BigDecimal ERROR_BOUND = new BigDecimal("0.02");

    /** Groups may overlap. Both ends are among a group's values. */
    record Group(BigDecimal min, BigDecimal max, long rows) {}

    /** The quartile is certainly between the two ends. */
    record Range(BigDecimal low, BigDecimal high, BigDecimal estimate) {
        BigDecimal width() {
            return high.subtract(low);
        }
    }

    private final List<Group> groups;
    private final long rows;

    /** The rows at each value, if every group's rows were as low as they can be. */
    private final NavigableMap<BigDecimal, Long> lowest = new TreeMap<>();

    private final NavigableMap<BigDecimal, Long> highest = new TreeMap<>();
    private final List<Range> ranges;

    /** @param groups at least one */
    Quartiles(List<Group> groups) {
        this.groups = groups;
        this.rows = groups.stream().mapToLong(Group::rows).sum();
        for (Group group : groups) {
            lowest.merge(group.min(), group.rows() - 1, Long::sum);
            lowest.merge(group.max(), 1L, Long::sum);
            highest.merge(group.min(), 1L, Long::sum);
            highest.merge(group.max(), group.rows() - 1, Long::sum);
        }
        this.ranges = IntStream.rangeClosed(1, 3)
                .mapToObj(quarters -> rangeAt((rows * quarters + 3) / 4))
                .toList();
    }

    List<Range> ranges() {
        return ranges;
    }

    /** An outer quartile's error is measured against its distance from the median, and the median's against theirs from each other. */
    boolean keepErrorBound() {
        return isNarrow(0, 0, 1) && isNarrow(1, 0, 2) && isNarrow(2, 1, 2);
    }

    private boolean isNarrow(int quartile, int from, int to) {
        BigDecimal distance =
                ranges.get(to).low().subtract(ranges.get(from).high()).max(BigDecimal.ZERO);
        return ranges.get(quartile).width().compareTo(distance.multiply(ERROR_BOUND)) <= 0;
    }

    /** Where groups should be finest. A value that may be two quartiles at once has to be hit exactly. */
    BigDecimal centre() {
        Range median = ranges.get(1);
        for (Group group : groups) {
            if (group.rows() * 4 >= rows
                    && group.min().compareTo(group.max()) == 0
                    && group.min().compareTo(median.low()) >= 0
                    && group.min().compareTo(median.high()) <= 0) {
                return group.min();
            }
        }
        return median.estimate();
    }

    private Range rangeAt(long rank) {
        BigDecimal low = valueAt(lowest, rank);
        BigDecimal high = valueAt(highest, rank);
        if (low.compareTo(high) == 0) {
            return new Range(low, high, low);
        }
        long firstRank = rowsUpTo(highest, low);
        BigDecimal step = high.subtract(low)
                .divide(BigDecimal.valueOf(rowsUpTo(lowest, high) - firstRank), MathContext.DECIMAL64);
        // It gets no more digits than the ends have, or than tell one value from the next.
        int digits = Math.min(
                Math.max(
                        low.stripTrailingZeros().scale(),
                        high.stripTrailingZeros().scale()),
                step.scale() - step.precision() + 1);
        BigDecimal estimate =
                low.add(step.multiply(BigDecimal.valueOf(rank - firstRank))).setScale(digits, RoundingMode.HALF_UP);
        return new Range(low, high, estimate.max(low).min(high));
    }

    private static BigDecimal valueAt(NavigableMap<BigDecimal, Long> counts, long rank) {
        long passed = 0;
        for (Map.Entry<BigDecimal, Long> count : counts.entrySet()) {
            passed += count.getValue();
            if (passed >= rank) {
                return count.getKey();
            }
        }
        throw new IllegalStateException("The rank is at most the number of values");
    }

    private static long rowsUpTo(NavigableMap<BigDecimal, Long> counts, BigDecimal value) {
        return counts.headMap(value, true).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }
}
