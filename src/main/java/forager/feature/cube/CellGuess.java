package forager.feature.cube;

import forager.core.data.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Guesses how many cells a scan would give, from the rows of a glance. */
record CellGuess(Glance glance, double rows, int parts) {
    /** A table's first rows are often of a few days only. */
    private static final int USUAL_DAYS = 366;

    double cells(List<Dimension> dimensions) {
        double days = 1;
        double others = 1;
        List<Function<Row, Object>> keys = new ArrayList<>();
        for (Dimension dimension : dimensions) {
            int column = dimension.columns().isEmpty()
                    ? -1
                    : glance.first().columns().indexOf(dimension.columns().get(0));
            if (dimension instanceof TimeDimension time && column >= 0) {
                others *= time.isHour() ? 24 : 1;
                days = time.isHour() ? days : days == 1 ? days(column) : days * 10;
            } else if (dimension instanceof BinDimension bins && column >= 0) {
                double width = bins.width().doubleValue();
                keys.add(row -> Math.floor(row.position(column) / width));
            } else if (dimension instanceof ValueDimension && column >= 0) {
                keys.add(row -> row.text(column));
            } else {
                others *= dimension instanceof FlagDimension
                        ? 2
                        : dimension instanceof ClassDimension ? 5 : CubePlanner.DRAWN_VALUES;
            }
        }
        double buckets = Math.max(days, parts) * others;
        return Math.min(rows, buckets * combinations(keys, rows / buckets));
    }

    private double days(int column) {
        long seen = glance.first().rows().stream()
                .map(row -> row.text(column))
                .map(text -> text.substring(0, Math.min(10, text.length())))
                .distinct()
                .count();
        return Math.max(2, glance.counted() ? seen : Math.max(seen, USUAL_DAYS));
    }

    /** New combinations keep turning up at the rate at which those seen once have. That rate falls, so this errs on the large side. */
    private double combinations(List<Function<Row, Object>> keys, double among) {
        List<Row> first = glance.first().rows();
        int seen = (int) Math.min(first.size(), Math.ceil(among));
        Map<List<Object>, Integer> counts = new HashMap<>();
        for (long i = 0; i < seen; i++) {
            Row row = first.get((int) (i * first.size() / seen));
            counts.merge(keys.stream().map(key -> key.apply(row)).toList(), 1, Integer::sum);
        }
        long once = counts.values().stream().filter(count -> count == 1).count();
        return seen == 0 ? 1 : counts.size() * Math.pow(Math.max(1, among / seen), (double) once / counts.size());
    }
}
