package forager.present.chart;

import forager.core.data.Column;
import forager.core.job.Quantities;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.SplittableRandom;
import org.jfree.data.Range;

/**
 * The stretch in which most of a column's values lie. A few values far from the rest would squeeze those into one bin.
 *
 * @param all the extent of every finite value
 */
record Bulk(double min, double max, DoubleSummaryStatistics all) {
    private static final int SAMPLE = 10_000;
    private static final int FEWEST = 10;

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
        Bulk whole = new Bulk(all.getMin(), all.getMax(), all);
        if (sorted.length < FEWEST) {
            return whole;
        }
        Range middle = middle(sorted);
        double low = middle.getLowerBound();
        double high = middle.getUpperBound();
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
        // Where the rest would still fill half the chart, nothing is gained.
        boolean squeezed = near.getMax() - near.getMin() < (all.getMax() - all.getMin()) / 2;
        return squeezed ? new Bulk(near.getMin(), near.getMax(), all) : whole;
    }

    /** The middle 90%. If that is all one value, such as a toll of zero, it reaches to the middle 90% of the other values. */
    private static Range middle(double[] sorted) {
        int tail = (int) Math.ceil(sorted.length * 0.05);
        Range middle = new Range(sorted[tail], sorted[sorted.length - 1 - tail]);
        if (middle.getLength() > 0) {
            return middle;
        }
        double[] others =
                Arrays.stream(sorted).filter(value -> !middle.contains(value)).toArray();
        return others.length < FEWEST ? middle : Range.combine(middle, middle(others));
    }

    static String noteOnFar(long rows) {
        return rows == 0 ? "" : " Not drawn, for lying far from the rest: " + Quantities.count(rows, "row") + ".";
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
