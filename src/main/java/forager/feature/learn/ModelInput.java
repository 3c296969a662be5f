package forager.feature.learn;

import forager.core.job.Failure;
import java.time.DateTimeException;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * One input of a model, with its preprocessing, which is fitted on the training rows alone. Its code for a value is the
 * number itself, or the category's place in the list. NULL and an unseen category are NaN.
 *
 * @param type the column's, when the model was trained
 * @param mean stands in for a missing number in a linear model
 * @param hadMissing whether a linear model also has a weight for the number's being missing
 * @param scaling what trees do to the number
 */
public record ModelInput(
        String column,
        String type,
        ColumnPart part,
        List<String> categories,
        double mean,
        double deviation,
        boolean hadMissing,
        Scaling scaling) {
    String name() {
        return part == ColumnPart.NUMBER || part == ColumnPart.CATEGORY
                ? column
                : column + " " + part.name().toLowerCase(Locale.ROOT);
    }

    /** How many weights a linear model has for it: one for each category; or one for the number, and one for its absence. */
    int width() {
        return part == ColumnPart.NUMBER ? (hadMissing ? 2 : 1) : categories.size();
    }

    static double code(Categories learnt, String category) {
        int place = learnt.find(category);
        return place == Categories.UNKNOWN ? Double.NaN : place;
    }

    ToDoubleFunction<@Nullable Object> coder() {
        Categories learnt = new Categories(categories);
        return value -> {
            if (value == null || (part != ColumnPart.CATEGORY && value instanceof String text && text.isBlank())) {
                return Double.NaN;
            }
            try {
                return part == ColumnPart.NUMBER ? ColumnPart.number(value) : code(learnt, part.category(value));
            } catch (NumberFormatException | DateTimeException e) {
                String needed = part == ColumnPart.NUMBER ? "numbers" : "times";
                throw new Failure("The model needs " + needed + " in " + column + ", but it has \"" + value + "\".", e);
            }
        };
    }
}
