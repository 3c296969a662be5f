package forager.core.filter;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/** Checks that a typed value suits its field, and gives it one spelling. */
final class FilterValues {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");
    private static final int MAX_DIGITS = 38;

    private FilterValues() {}

    static String checked(Field field, Filter.Operator operator, String value) {
        if (field.takesPeriods()) {
            return TimeSpan.parse(value)
                    .filter(span -> field.part().isEmpty() || span.isWholeDays())
                    .orElseThrow(() -> advice(
                            field,
                            "a time such as 2013-01 or 2013-01-31"
                                    + (field.part().isEmpty() ? " 23:59" : "")))
                    .text();
        }
        if (field.part().isPresent()) {
            boolean hour = field.is(TimePart.HOUR);
            if (!value.matches(hour ? "[01]?\\d|2[0-3]" : "[1-7]")) {
                throw advice(field, hour ? "a number from 0 to 23" : "a number from 1 for Monday to 7 for Sunday");
            }
            return String.valueOf(Integer.parseInt(value));
        }
        Column.Kind kind = field.column().kind();
        if (kind == Column.Kind.BOOLEAN) {
            if (!value.matches("(?i)true|false")) {
                throw advice(field, "true or false");
            }
            return value.toLowerCase(Locale.ROOT);
        }
        return kind.isNumber() ? number(field, operator, value) : value;
    }

    private static String number(Field field, Filter.Operator operator, String value) {
        boolean floating = field.column().kind().isFloating();
        if (floating
                && value.matches("(?i)nan|-?infinity")
                && (operator == Filter.Operator.EQUAL || operator == Filter.Operator.UNEQUAL)) {
            return value.equalsIgnoreCase("nan") ? "NaN" : value.startsWith("-") ? "-Infinity" : "Infinity";
        }
        if (!NUMBER.matcher(value).matches()) {
            throw advice(field, "a number, such as 10 or 2.5");
        }
        BigDecimal number = new BigDecimal(value).stripTrailingZeros();
        boolean fits = floating
                ? Double.isFinite(
                        field.column().kind() == Column.Kind.FLOAT ? number.floatValue() : number.doubleValue())
                : Math.max(number.precision() - Math.min(0, number.scale()), number.scale()) <= MAX_DIGITS;
        if (!fits) {
            throw advice(field, "a number that its type, " + field.column().type() + ", can hold");
        }
        return value;
    }

    private static BadRequest advice(Field field, String wanted) {
        return new BadRequest("Compare " + field + " with " + wanted + ".");
    }
}
