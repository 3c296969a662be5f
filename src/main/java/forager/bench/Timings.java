package forager.bench;

import forager.core.data.Result;
import forager.core.data.Row;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Each benchmark's times, run by run. */
final class Timings {
    private record Times(String aim, List<Double> baseline, List<Double> forager) {}

    private final Map<String, Times> works = new LinkedHashMap<>();

    /** @param baseline NaN where there is none */
    void add(String work, String aim, double baseline, double forager) {
        Times times = works.computeIfAbsent(work, name -> new Times(aim, new ArrayList<>(), new ArrayList<>()));
        times.baseline.add(baseline);
        times.forager.add(forager);
        System.err.printf(Locale.ROOT, "%s: %.3f, against %.3f%n", work, forager, baseline);
    }

    Result medians() {
        return Result.of(
                "work string, baseline double, forager double, times_faster double, aim string",
                works.entrySet().stream()
                        .map(work -> {
                            double baseline = median(work.getValue().baseline);
                            double forager = median(work.getValue().forager);
                            return Row.of(
                                    work.getKey(),
                                    rounded(baseline),
                                    rounded(forager),
                                    rounded(baseline / forager),
                                    work.getValue().aim);
                        })
                        .toList());
    }

    static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    private static @Nullable Double rounded(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value).round(new MathContext(3)).doubleValue()
                : null;
    }
}
