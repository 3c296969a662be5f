package forager.feature.learn;

import forager.core.data.Column;
import forager.core.job.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One part of one column, for every row: numbers, or categories numbered as they came. */
final class FeatureValues {
    private static final int MAX_DISTINCT = 100_000;
    private static final int MAX_CATEGORY_LENGTH = 200;
    private static final int KEPT_CATEGORIES = 250;

    final Column column;
    final ColumnPart part;
    private final Map<String, Integer> numbered = new HashMap<>();
    private final List<String> categories = new ArrayList<>();
    private double[] values;
    private boolean freeText;

    FeatureValues(Column column, ColumnPart part, int expectedRows) {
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
        if (part == ColumnPart.NUMBER) {
            values[row] = ColumnPart.number(value);
            return Double.doubleToLongBits(values[row]);
        }
        String category = part.category(value);
        freeText |= numbered.size() > MAX_DISTINCT || category.length() > MAX_CATEGORY_LENGTH;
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

    /** Whether it has a fraction, as counts and codes do not. */
    boolean isMeasurement(int row) {
        return Math.abs(values[row] % 1) > 0;
    }

    List<String> categories() {
        return categories;
    }

    boolean isFreeText() {
        return freeText;
    }

    private double[] present(int[] rows) {
        return Arrays.stream(rows)
                .mapToDouble(this::get)
                .filter(value -> !Double.isNaN(value))
                .toArray();
    }

    /** Why a model can learn nothing from it; empty if it can. */
    Optional<String> whyUnusable(int[] training) {
        if (freeText) {
            return Optional.of("it is free text or an id");
        }
        double[] present = present(training);
        if (present.length == 0
                || (present.length == training.length
                        && Arrays.stream(present).allMatch(value -> value == present[0]))) {
            return Optional.of(present.length == 0 ? "it has no values" : "it has one value");
        }
        boolean couldBeId = part == ColumnPart.CATEGORY
                || (column.kind() == Column.Kind.INTEGER && column.name().matches("(?i)(.*_)?(id|key|index)"));
        long different = couldBeId ? Arrays.stream(present).sorted().distinct().count() : 0;
        return different > 20 && different > 0.8 * present.length
                ? Optional.of("it is an id: most of its values occur once")
                : Optional.empty();
    }

    void requireInRange(int[] rows) {
        if (Arrays.stream(rows).anyMatch(row -> Float.isInfinite((float) get(row)))) {
            throw new Failure("The column " + column.name()
                    + " has numbers beyond ±3e38, which a model cannot take. Leave it out, or scale it.");
        }
    }

    /** Fits its preprocessing. */
    ModelInput fit(int[] training) {
        if (part == ColumnPart.NUMBER) {
            double[] present = present(training);
            double mean = Arrays.stream(present).average().orElse(0);
            double variance = Metrics.variance(present);
            double deviation = variance > 0 ? Math.sqrt(variance) : 1;
            requireInRange(training);
            boolean hadMissing = present.length < training.length;
            // A FLOAT loses nothing, and must equal itself when it comes back from a file as a double.
            Scaling scaling = column.kind() == Column.Kind.FLOAT ? Scaling.NONE : Scaling.ofFeature(present);
            return new ModelInput(column.name(), column.type(), part, List.of(), mean, deviation, hadMissing, scaling);
        }

        long[] counts = new long[categories.size()];
        Arrays.stream(present(training)).forEach(value -> counts[(int) value]++);
        Comparator<Integer> commonestFirst = Comparator.comparing(number -> -counts[number]);
        List<String> kept = IntStream.range(0, counts.length)
                .filter(number -> counts[number] > 0)
                .boxed()
                .sorted(commonestFirst.thenComparing(categories::get))
                .limit(KEPT_CATEGORIES)
                .map(categories::get)
                .toList();
        return new ModelInput(column.name(), column.type(), part, kept, 0, 1, /* hadMissing= */ false, Scaling.NONE);
    }

    /** Each row's code, as {@link ModelInput#coder} would give it. */
    IntToDoubleFunction codesFor(ModelInput input) {
        if (part == ColumnPart.NUMBER) {
            return this::get;
        }
        Categories learnt = new Categories(input.categories());
        double[] codes = categories.stream()
                .mapToDouble(category -> ModelInput.code(learnt, category))
                .toArray();
        return row -> Double.isNaN(values[row]) ? Double.NaN : codes[(int) values[row]];
    }

    /** Each category becomes its place in the list, which must have them all. */
    void renumber(List<String> kept) {
        double[] codes = categories.stream().mapToDouble(kept::indexOf).toArray();
        Arrays.setAll(values, row -> Double.isNaN(values[row]) ? Double.NaN : codes[(int) values[row]]);
    }
}
