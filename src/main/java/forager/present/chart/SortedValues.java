package forager.present.chart;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The first values of an array, which ascend. There is at least one. */
final class SortedValues {
    private final double[] values;
    private final int count;

    SortedValues(double[] values, int count) {
        this.values = values;
        this.count = count;
    }

    int count() {
        return count;
    }

    DoubleStream stream() {
        return Arrays.stream(values, 0, count);
    }

    /** Interpolates between two values, as Hive's {@code percentile} does. */
    double quantile(double share) {
        double place = share * (count - 1);
        double below = values[(int) place];
        double above = values[(int) Math.ceil(place)];
        double part = place - Math.floor(place);
        return below == above ? below : below * (1 - part) + above * part;
    }
}
