package forager.feature.cube;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The stretch in which most values lie. A few far from the rest would squeeze those into one bin. */
public record Stretch(double min, double max) {
    /** How far a value may lie outside the middle 90%, in lengths of that. */
    private static final double REACH = 0.75;

    /**
     * @param rows how many rows have each finite value; at least one
     *
     */
    public static Stretch ofMost(NavigableMap<Double, Long> rows) {
        double low = quantile(rows, 0.05);
        double high = quantile(rows, 0.95);
        if (low == high && rows.size() > 2) {
            NavigableMap<Double, Long> others = new TreeMap<>(rows);
            others.remove(low);
            low = Math.min(low, quantile(others, 0.05));
            high = Math.max(high, quantile(others, 0.95));
        }
        if (low == high || rows.size() < 10) {
            return new Stretch(rows.firstKey(), rows.lastKey());
        }
        NavigableMap<Double, Long> near =
                rows.subMap(low - REACH * (high - low), true, high + REACH * (high - low), true);
        return new Stretch(near.firstKey(), near.lastKey());
    }

    private static double quantile(NavigableMap<Double, Long> rows, double share) {
        double left =
                share * rows.values().stream().mapToDouble(Long::doubleValue).sum();
        for (Map.Entry<Double, Long> value : rows.entrySet()) {
            left -= value.getValue();
            if (left < 0) {
                return value.getKey();
            }
        }
        return rows.lastKey();
    }
}
