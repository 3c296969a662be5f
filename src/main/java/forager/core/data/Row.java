package forager.core.data;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row's values, each null or of its column's {@link Column.Kind}: String, Boolean, Long, Float, Double, BigDecimal,
 * LocalDate, LocalDateTime or byte[]. Times are wall-clock, and pass through no time zone. Their MAX and MIN stand for Local's
 * infinity and -infinity.
 */
public record Row(List<@Nullable Object> values) {
    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .toFormatter(Locale.ROOT);

    public static Row of(@Nullable Object... values) {
        return new Row(Collections.unmodifiableList(Arrays.asList(values)));
    }

    /** The opposite of {@link #textOrNull}, for each value. */
    public static Row parse(List<Column.Kind> kinds, List<? extends @Nullable Object> texts) {
        @Nullable Object[] values = new Object[kinds.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = texts.get(i) instanceof String text ? kinds.get(i).parse(text) : null;
        }
        return of(values);
    }

    public @Nullable Object get(int column) {
        return values.get(column);
    }

    /** A number; 0 for NULL, which is what SQL sums no rows to. */
    public long count(int column) {
        return get(column) instanceof Number number ? number.longValue() : 0;
    }

    /** A number's size, or a time's seconds since 1970; NaN for anything else. */
    public double position(int column) {
        Object value = get(column);
        if (infinity(value) != 0) {
            return infinity(value) * Double.POSITIVE_INFINITY;
        }

        if (value instanceof LocalDate day) {
            return day.toEpochDay() * 86_400.0;
        }
        if (value instanceof LocalDateTime time) {
            return time.toEpochSecond(ZoneOffset.UTC) + time.get(ChronoField.NANO_OF_SECOND) / 1e9;
        }
        return value instanceof Number number ? number.doubleValue() : Double.NaN;
    }

    /** 1 for the time infinity, -1 for -infinity, and 0 for any other value. */
    public static int infinity(@Nullable Object value) {
        if (LocalDate.MAX.equals(value) || LocalDateTime.MAX.equals(value)) {
            return 1;
        }
        return LocalDate.MIN.equals(value) || LocalDateTime.MIN.equals(value) ? -1 : 0;
    }

    /** For a row that holds nothing but counts. */
    public List<Long> counts() {
        return IntStream.range(0, values.size()).mapToObj(this::count).toList();
    }

    public @Nullable String textOrNull(int column) {
        return get(column) == null ? null : text(column);
    }

    /** The value in full, spelled the same whichever warehouse it came from. NULL is empty. */
    public String text(int column) {
        Object value = get(column);
        if (infinity(value) != 0) {
            return infinity(value) > 0 ? "infinity" : "-infinity";
        }

        if (value instanceof LocalDateTime time) {
            return TIMESTAMP.format(time);
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        }
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        String text = value == null ? "" : value.toString();
        if (value instanceof Number number && text.indexOf('E') >= 0) {
            double size = Math.abs(number.doubleValue());
            return size >= 1e-7 && size < 1e21
                    ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                    : text;
        }
        return text;
    }
}
