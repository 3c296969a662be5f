package forager.present.chart;

import forager.core.data.Column;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.SplittableRandom;

/**
 * The stretch in which most of a column's values lie. A few values far from the rest would squeeze those into one bin.
 *
 * @param all the extent of every finite value
 */
record Bulk(double min, double max, DoubleSummaryStatistics all) {
    private static final int SAMPLE = 10_000;

    /** How far a value may lie outside the middle 90%, in lengths of that stretch. */
    private static final double REACH = 2;

    static Bulk of(ChartRows rows, int column) {
        DoubleSummaryStatistics all = new DoubleSummaryStatistics();
        double[] sample = new double[SAMPLE];
        SplittableRandom draw = new SplittableRandom(1);
        rows.forEach(row -> {
            double value = row.position(column);
            if (Double.isFinite(value)) {
                long place = all.getCount() < SAMPLE ? all.getCount() : draw.nextLong(all.getCount() + 1);
                if (place < SAMPLE) {
                    sample[(int) place] = value;
                }
                all.accept(value);
            }
        });
        double[] sorted = Arrays.stream(sample).limit(all.getCount()).sorted().toArray();
        int tail = (int) Math.ceil(sorted.length * 0.05);
        Bulk whole = new Bulk(all.getMin(), all.getMax(), all);
        if (sorted.length < 10) {
            return whole;
        }
        double low = sorted[tail];
        double high = sorted[sorted.length - 1 - tail];
        double reach = REACH * (high - low);
        if (reach == 0 || (all.getMin() >= low - reach && all.getMax() <= high + reach)) {
            return whole;
        }
        DoubleSummaryStatistics near = new DoubleSummaryStatistics();
        rows.forEach(row -> {
            if (row.position(column) >= low - reach && row.position(column) <= high + reach) {
                near.accept(row.position(column));
            }
        });
        return new Bulk(near.getMin(), near.getMax(), all);
    }

    boolean isEmpty() {
        return all.getCount() == 0;
    }

    boolean has(double position) {
        return position >= min && position <= max;
    }

    Bins bins(int atMost, Column.Kind kind) {
        return isEmpty() ? Bins.none(kind) : Bins.over(min, max, atMost, kind);
    }
}
