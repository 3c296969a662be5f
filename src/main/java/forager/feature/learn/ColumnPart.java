package forager.feature.learn;

import forager.core.data.Column;
import forager.core.data.Row;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;

/** What a model takes from a column. A time gives three categories. */
public enum ColumnPart {
    NUMBER,
    CATEGORY,
    HOUR,
    /** From 1 for Monday. */
    WEEKDAY,
    MONTH;

    /** None for a column that a model cannot use. */
    static List<ColumnPart> of(Column.Kind kind) {
        return switch (kind) {
            case INTEGER, FLOAT, DOUBLE, DECIMAL -> List.of(NUMBER);
            case TEXT, BOOLEAN -> List.of(CATEGORY);
            case DATE -> List.of(WEEKDAY, MONTH);
            case TIMESTAMP -> List.of(HOUR, WEEKDAY, MONTH);
            case BINARY, NESTED -> List.of();
        };
    }

    /** NaN for what is not finite. Text is read, since Hive's tables often keep numbers so. */
    static double number(Object value) {
        double number = value instanceof Number given ? given.doubleValue() : Double.parseDouble(value.toString());
        return Double.isFinite(number) ? number : Double.NaN;
    }

    String category(Object value) {
        if (this == CATEGORY) {
            return value instanceof String text ? text : Row.of(value).text(0);
        }
        LocalDateTime time = time(value);
        if (this == WEEKDAY) {
            return String.valueOf(time.getDayOfWeek().getValue());
        }
        return String.valueOf(this == HOUR ? time.getHour() : time.getMonthValue());
    }

    private static LocalDateTime time(Object value) {
        if (value instanceof LocalDateTime time) {
            return time;
        }
        if (value instanceof LocalDate day) {
            return day.atStartOfDay();
        }
        String text = value.toString();
        return text.length() <= 10 ? LocalDate.parse(text).atStartOfDay() : LocalDateTime.parse(text.replace(' ', 'T'));
    }
}
