package forager.feature.cube;

import forager.core.data.Row;
import org.jspecify.annotations.Nullable;

/**
 * A measure's value. An estimate comes with an interval that holds the true value at least 95 times in 100. Its ends are infinite
 * where too little is known.
 *
 * @param value null for SQL's NULL, and for an estimate that cannot be made
 */
public record Amount(@Nullable Object value, boolean estimated, double low, double high) {
    public static Amount exactly(@Nullable Object value) {
        double number = Row.of(value).position(0);
        return new Amount(value, /* estimated= */ false, number, number);
    }

    static Amount between(@Nullable Object value, double low, double high) {
        boolean known = !Double.isNaN(low) && !Double.isNaN(high);
        return known ? new Amount(value, /* estimated= */ true, low, high) : unbounded(value);
    }

    static Amount unbounded(@Nullable Object value) {
        return new Amount(value, /* estimated= */ true, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /** NaN where it is no number. */
    public double number() {
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    /** The intervals are added, so the difference's is wider than it need be. */
    public Amount minus(Amount other) {
        if (!(value instanceof Number) || !(other.value instanceof Number)) {
            return estimated || other.estimated ? unbounded(null) : exactly(null);
        }
        double difference = number() - other.number();
        return estimated || other.estimated
                ? between(difference, low - other.high, high - other.low)
                : exactly(difference);
    }
}
