package forager.present.chart;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a {@link Statistic} needs to keep of the rows of one bar, point or cell. */
final class Tally {
    private static final double[] NONE = {};

    private final Statistic statistic;
    private long count;
    private double sum;
    private double divisor;
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;

    /** A lone value is given back with all its digits. */
    private @Nullable Number last;

    private double[] values = NONE;
    private @Nullable Set<Object> different;

    Tally(Statistic statistic) {
        this.statistic = statistic;
    }

    /** How many values it was given. */
    long count() {
        return count;
    }

    void addOne() {
        count++;
    }

    /** Returns whether it is new. */
    boolean addDistinct(Object value) {
        count++;
        return different().add(value);
    }

    private Set<Object> different() {
        if (different == null) {
            different = new HashSet<>();
        }
        return different;
    }

    /** @param per what it adds to a ratio's divisor */
    void add(Number number, double per) {
        double value = number.doubleValue();
        if (statistic == Statistic.MEDIAN) {
            makeRoom(1);
            values[(int) count] = value;
        }
        count++;
        sum += value;
        divisor += per;
        min = Math.min(min, value);
        max = Math.max(max, value);
        last = number;
    }

    private void makeRoom(long more) {
        if (count + more > values.length) {
            values = Arrays.copyOf(values, (int) Math.max(count + more, count + count / 4 + 4));
        }
    }

    /** Becomes the tally of both groups of rows. The other one is of no use afterwards. */
    Tally absorb(Tally other) {
        if (statistic == Statistic.MEDIAN) {
            makeRoom(other.count);
            System.arraycopy(other.values, 0, values, (int) count, (int) other.count);
            other.values = NONE;
        }
        if (other.different != null) {
            different().addAll(other.different);
            other.different = null;
        }
        count += other.count;
        sum += other.sum;
        divisor += other.divisor;
        min = Math.min(min, other.min);
        max = Math.max(max, other.max);
        last = last == null ? other.last : last;
        return this;
    }

    /** Null if there is none: for no values, a division by zero, or a sum that overflows. */
    @Nullable
    Number result() {
        if (count == 0 && !statistic.counts()) {
            return null;
        }
        if (count == 1 && last != null && statistic != Statistic.RATIO) {
            return last;
        }
        double result = switch (statistic) {
            case COUNT -> (double) count;
            case DISTINCT -> different().size();
            case AUTOMATIC, SUM -> sum;
            case MEAN -> sum / (double) count;
            case MEDIAN -> sorted().quantile(0.5);
            case MIN -> min;
            case MAX -> max;
            case RATIO -> sum / divisor;
        };
        return Double.isFinite(result) ? result : null;
    }

    /** Only a median's tally has them. */
    SortedValues sorted() {
        Arrays.sort(values, 0, (int) count);
        return new SortedValues(values, (int) count);
    }
}
