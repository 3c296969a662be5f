package forager.learn;

import static java.util.Objects.requireNonNull;

import forager.job.Failure;
import forager.warehouse.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One part of one column, for every row: numbers, or categories numbered as they came. */
final class Values {
    private static final int MOST_DIFFERENT = 100_000;
    private static final int LONGEST_CATEGORY = 200;
    private static final int KEPT_CATEGORIES = 250;

    final Column column;
    final Part part;
    private final Map<String, Integer> numbered = new HashMap<>();
    private final List<String> categories = new ArrayList<>();
    private double[] values;
    private boolean freeText;

    Values(Column column, Part part, int expectedRows) {
        this.column = column;
        this.part = part;
        this.values = new double[expectedRows];
    }

    /** Returns a hash of the value, which is the same whatever came before it. */
    long set(int row, @Nullable Object value) {
        if (row == values.length) {
            values = Arrays.copyOf(values, row + row / 4 + 16);
        }
        values[row] = Double.NaN;
        if (value == null) {
            return 0;
        }
        if (part == Part.NUMBER) {
            values[row] = Part.number(value);
            return Double.doubleToLongBits(values[row]);
        }
        String category = part.category(value);
        freeText |= numbered.size() > MOST_DIFFERENT || category.length() > LONGEST_CATEGORY;
        if (!freeText) {
            values[row] = numbered.computeIfAbsent(category, added -> {
                categories.add(added);
                return categories.size() - 1;
            });
        }
        return category.hashCode() + 1L;
    }

    double get(int row) {
        return values[row];
    }

    List<String> categories() {
        return categories;
    }

    boolean isFreeText() {
        return freeText;
    }

    /** Why a model can learn nothing from it; empty if it can. */
    Optional<String> uselessness(int[] training) {
        if (freeText) {
            return Optional.of("it is free text or an id");
        }
        double[] present = Arrays.stream(training)
                .mapToDouble(this::get)
                .filter(value -> !Double.isNaN(value))
                .toArray();
        if (present.length == 0
                || (present.length == training.length
                        && Arrays.stream(present).allMatch(value -> value == present[0]))) {
            return Optional.of(present.length == 0 ? "it has no values" : "it has one value");
        }
        boolean couldBeId = part == Part.CATEGORY
                || (column.kind() == Column.Kind.INTEGER && column.name().matches("(?i)(.*_)?(id|key|index)"));
        long different = couldBeId ? Arrays.stream(present).sorted().distinct().count() : 0;
        return Optional.of("it is an id: most of its values occur once")
                .filter(reason -> different > 20 && different > 0.8 * present.length);
    }

    /** Fits its preprocessing, and turns its values into that input's codes. */
    Input fit(int[] training) {
        if (part == Part.NUMBER) {
            DoubleSummaryStatistics present = Arrays.stream(training)
                    .mapToDouble(this::get)
                    .filter(value -> !Double.isNaN(value))
                    .summaryStatistics();
            double mean = present.getAverage();
            double variance = Arrays.stream(training)
                    .mapToDouble(row -> Math.pow(get(row) - mean, 2))
                    .filter(square -> !Double.isNaN(square))
                    .average()
                    .orElse(0);
            if (!Float.isFinite((float) present.getMin()) || !Float.isFinite((float) present.getMax())) {
                throw new Failure("The column " + column.name()
                        + " has numbers beyond ±3e38, which a model cannot take. Leave it out, or scale it.");
            }
            return new Input(
                    column.name(),
                    column.type(),
                    part,
                    List.of(),
                    mean,
                    variance > 0 ? Math.sqrt(variance) : 1,
                    present.getCount() < training.length);
        }
        long[] counts = new long[categories.size()];
        Arrays.stream(training)
                .mapToDouble(this::get)
                .filter(value -> !Double.isNaN(value))
                .forEach(value -> counts[(int) value]++);
        List<String> kept = IntStream.range(0, counts.length)
                .filter(number -> counts[number] > 0)
                .boxed()
                .sorted(Comparator.comparing((Integer number) -> -counts[number])
                        .thenComparing(categories::get))
                .limit(KEPT_CATEGORIES)
                .map(categories::get)
                .toList();
        renumber(kept);
        return new Input(column.name(), column.type(), part, kept, 0, 1, false);
    }

    /** Each category becomes its place in the list, or NaN. */
    void renumber(List<String> kept) {
        double[] codes = new double[categories.size()];
        Arrays.fill(codes, Double.NaN);
        for (int code = 0; code < kept.size(); code++) {
            codes[requireNonNull(numbered.get(kept.get(code)))] = code;
        }
        Arrays.setAll(values, row -> Double.isNaN(values[row]) ? Double.NaN : codes[(int) values[row]]);
    }
}
