package forager.feature.learn;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Brings numbers into the range where XGBoost's 32-bit floats tell them apart: 1,700,000,013 and 1,700,000,050 are the same
 * float. Numbers that are there already stay as they are, so that most exported trees take and give plain values.
 */
public record Scaling(double offset, double scale) {
    static final Scaling NONE = new Scaling(0, 1);

    /** Trees need only a feature's order. It is measured by the middle half of its different values, which no outlier moves. */
    static Scaling ofFeature(double[] values) {
        double[] present = Arrays.stream(values).sorted().toArray();
        double[] different = IntStream.range(0, present.length)
                .filter(i -> i == 0 || present[i] != present[i - 1])
                .mapToDouble(i -> present[i])
                .toArray();
        if (different.length < 2) {
            return NONE;
        }
        double middle = different[different.length / 2];
        double spread = different[different.length * 3 / 4] - different[different.length / 4];
        return new Scaling(floatsAreCoarse(middle, spread, 1000) ? middle : 0, spread < 1e-20 ? spread : 1);
    }

    /** XGBoost takes a gain below a millionth for none, and squares the errors as floats. */
    static Scaling ofTarget(double[] labels) {
        double mean = Arrays.stream(labels).average().orElse(0);
        double deviation = Math.sqrt(Metrics.variance(labels));
        if (deviation == 0) {
            return new Scaling(mean, 1);
        }
        return new Scaling(
                floatsAreCoarse(mean, deviation, 10_000) ? mean : 0,
                deviation < 0.01 || deviation > 1e12 ? deviation : 1);
    }

    /** Whether fewer floats than the steps lie within the spread. */
    private static boolean floatsAreCoarse(double around, double spread, int steps) {
        return Math.abs(around) * Math.ulp(1f) * steps > spread;
    }

    double apply(double number) {
        return (number - offset) / scale;
    }

    double[] apply(double[] numbers) {
        return Arrays.stream(numbers).map(this::apply).toArray();
    }

    double[] undo(float[] scaled) {
        double[] numbers = new double[scaled.length];
        Arrays.setAll(numbers, i -> scaled[i] * scale + offset);
        return numbers;
    }
}
