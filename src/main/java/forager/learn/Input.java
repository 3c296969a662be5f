package forager.learn;

import forager.job.Failure;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * One input of a model, with its preprocessing, which is fitted on the training rows alone. Its code for a value is the
 * number itself, or the category's place in the list. NULL and an unseen category are NaN.
 *
 * @param type the column's, when the model was trained
 * @param mean stands in for a missing number in a linear model
 * @param hadMissing whether a linear model also has a weight for the number's being missing
 */
public record Input(
        String column,
        String type,
        Part part,
        List<String> categories,
        double mean,
        double deviation,
        boolean hadMissing) {
    String name() {
        return part == Part.NUMBER || part == Part.CATEGORY
                ? column
                : column + " " + part.name().toLowerCase(Locale.ROOT);
    }

    /** How many weights a linear model has for it: one for each category; or one for the number, and one for its absence. */
    int width() {
        return part == Part.NUMBER ? (hadMissing ? 2 : 1) : categories.size();
    }

    ToDoubleFunction<@Nullable Object> coder() {
        Map<String, Double> codes = new HashMap<>();
        categories.forEach(category -> codes.put(category, (double) codes.size()));
        return value -> {
            if (value == null || (part != Part.CATEGORY && value instanceof String text && text.isBlank())) {
                return Double.NaN;
            }
            try {
                return part == Part.NUMBER ? Part.number(value) : codes.getOrDefault(part.category(value), Double.NaN);
            } catch (NumberFormatException | DateTimeException e) {
                throw new Failure(
                        "The model needs " + (part == Part.NUMBER ? "numbers" : "times") + " in " + column
                                + ", but it has \"" + value + "\".",
                        e);
            }
        };
    }
}
