package forager.feature.learn;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A column that may hold times, for putting the rows in order: dates, timestamps, text that spells them, whole numbers such as
 * 20240131, or counts since 1970. Or several columns that hold a year, a month and so on. Each time is kept as the number yyyyMMddHHmmssSSS.
 */
final class TimeValues {
    /** Of a text, no more than this is needed. */
    static final int MAX_TEXT_LENGTH = 40;

    private static final String CLOCK = "(?:[ T_-]?(?<hour>\\d\\d?)(?:[:.]?(?<minute>\\d\\d)(?:[:.]?(?<second>\\d\\d)"
            + "(?:[.,](?<fraction>\\d+))?)?)? ?(?<half>[AP]M)? ?(?:Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?)?";
    private static final String YEAR = "(?<year>[12]\\d{3})";
    private static final Pattern SEPARATED =
            Pattern.compile(YEAR + "[-/](?<month>\\d\\d?)(?:[-/](?<day>\\d\\d?))?" + CLOCK);
    private static final Pattern COMPACT =
            Pattern.compile("(?<year>(?:19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)?" + CLOCK);
    /** Its day and month may be the other way round, which only the whole column shows. */
    private static final Pattern YEAR_LAST =
            Pattern.compile("(?<month>\\d\\d?)[-/.](?<day>\\d\\d?)[-/.]" + YEAR + CLOCK);

    private static final long DAY = 1_000_000_000L;
    private static final long MONTH = 100 * DAY;
    private static final long NONE = 0;
    /** Placeholders such as "unknown" may be this share of a column of times. */
    private static final double MAX_UNREADABLE = 0.1;

    /** Seconds since 1970, in 1990 and in 2100. */
    private static final double EARLIEST = 631_152_000;

    private static final double LATEST = 4_102_444_800L;
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");

    final List<Column> columns;
    /** Where each column is in a row. */
    private final int[] sources;

    private final boolean mayCountFrom1970;
    private long[] times = new long[0];
    private int read;
    private int unreadable;
    private boolean monthFirstFits = true;
    private boolean dayFirstFits = true;

    /** @param all the columns of a row */
    TimeValues(List<Column> columns, List<Column> all) {
        this.columns = columns;
        this.sources = columns.stream().mapToInt(all::indexOf).toArray();
        this.mayCountFrom1970 = TimeNames.isMoment(columns.get(0));
    }

    String name() {
        return columns.stream().map(Column::name).collect(joining(", "));
    }

    static boolean mayBeIn(Column column) {
        return column.kind().isTime()
                || column.kind() == Column.Kind.TEXT
                || column.kind() == Column.Kind.INTEGER
                || (column.kind().isNumber() && TimeNames.isMoment(column));
    }

    void set(int row, Row values) {
        Object value = values.get(sources[0]);
        if (value == null || "".equals(value)) {
            return;
        }
        long time = sources.length > 1 ? fromParts(values) : fromValue(value);
        if (time == NONE) {
            unreadable++;
            return;
        }
        if (row >= times.length) {
            times = Arrays.copyOf(times, row + row / 4 + 16);
        }
        times[row] = time;
        read++;
    }

    private long fromValue(Object value) {
        if (value instanceof LocalDate day) {
            return pack(day.atStartOfDay());
        }
        if (value instanceof LocalDateTime moment) {
            return pack(moment);
        }
        long spelt = parse(value);
        return spelt == NONE && mayCountFrom1970 ? since1970(asNumber(value)) : spelt;
    }

    /** The size of the count shows whether it is of seconds, or of their thousandths, millionths or billionths. */
    private static long since1970(double count) {
        for (double aSecond = 1; aSecond <= 1e9; aSecond *= 1000) {
            if (count >= EARLIEST * aSecond && count < LATEST * aSecond) {
                Instant time = Instant.ofEpochMilli(Math.round(count / aSecond * 1000));
                return pack(LocalDateTime.ofInstant(time, ZoneOffset.UTC));
            }
        }
        return NONE;
    }

    private long fromParts(Row values) {
        int year = part(values, 0, 1000, 2999);
        int month = part(values, 1, 1, 12);
        int day = part(values, 2, 1, 31);
        int hour = part(values, 3, 0, 23);
        // An unreadable day or hour, such as "Monday", still leaves the month.
        return year < 0 || month < 0 ? NONE : pack(year, month, Math.max(1, day)) + clock(Math.max(0, hour), 0, 0);
    }

    /** Negative if it is missing or out of range. */
    private int part(Row values, int place, int min, int max) {
        double number = place < sources.length ? asNumber(values.get(sources[place])) : Double.NaN;
        return number >= min && number <= max ? (int) number : -1;
    }

    private static double asNumber(@Nullable Object value) {
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        return value instanceof String text && NUMBER.matcher(text.strip()).matches()
                ? Double.parseDouble(text)
                : Double.NaN;
    }

    /** Years such as 9999 stand for "not yet". */
    private static long pack(LocalDateTime time) {
        long day = pack(time.getYear(), time.getMonthValue(), time.getDayOfMonth());
        long clock = clock(time.getHour(), time.getMinute(), time.getSecond()) + time.getNano() / 1_000_000;
        return time.getYear() < 1 || time.getYear() >= 3000 ? NONE : day + clock;
    }

    private static long pack(int year, int month, int day) {
        return (year * 100L + month) * MONTH + day * DAY;
    }

    private static long clock(int hour, int minute, int second) {
        return ((hour * 100L + minute) * 100 + second) * 1000;
    }

    private long parse(Object value) {
        if (value instanceof Long number && number < 19_00_01) {
            return NONE;
        }
        String text = value.toString().strip();
        if (text.length() < 6 || text.length() > MAX_TEXT_LENGTH || !Character.isDigit(text.charAt(0))) {
            return NONE;
        }
        for (Pattern form : List.of(SEPARATED, COMPACT, YEAR_LAST)) {
            Matcher parts = form.matcher(text);
            if (parts.matches()) {
                return pack(parts, form.equals(YEAR_LAST));
            }
        }
        return NONE;
    }

    private long pack(Matcher parts, boolean eitherOrder) {
        int month = number(parts, "month", 1);
        int day = number(parts, "day", 1);
        int hour = number(parts, "hour", 0);
        int minute = number(parts, "minute", 0);
        int second = number(parts, "second", 0);
        boolean isDate =
                month > 0 && day > 0 && Math.max(month, day) <= 31 && (month <= 12 || (eitherOrder && day <= 12));
        if (!isDate || hour > 23 || Math.max(minute, second) > 59) {
            return NONE;
        }
        monthFirstFits &= month <= 12;
        dayFirstFits &= eitherOrder && day <= 12;
        if (parts.group("half") != null) {
            hour = hour % 12 + (parts.group("half").equals("PM") ? 12 : 0);
        }
        String fraction = requireNonNullElse(parts.group("fraction"), "") + "000";
        return pack(number(parts, "year", 0), month, day)
                + clock(hour, minute, second)
                + Integer.parseInt(fraction.substring(0, 3));
    }

    private static int number(Matcher parts, String name, int otherwise) {
        return parts.group(name) == null ? otherwise : Integer.parseInt(parts.group(name));
    }

    /** Whether the column has turned out to hold times. */
    boolean holdsTimes() {
        return read > 0
                && (monthFirstFits || dayFirstFits)
                && (columns.get(0).kind().isTime() || unreadable <= MAX_UNREADABLE * (read + unreadable));
    }

    boolean has(int row) {
        return get(row) != NONE;
    }

    /** A number that grows with the time. */
    long get(int row) {
        long time = row < times.length ? times[row] : NONE;
        long month = time / MONTH % 100;
        long day = time / DAY % 100;
        return monthFirstFits ? time : time + (day - month) * (MONTH - DAY);
    }

    /** Such as 2024-01-31, or 2024-01-31 08:30:00. */
    static String describe(long time) {
        String digits = String.format(Locale.ROOT, "%017d", time);
        return digits.replaceFirst("(....)(..)(..)(..)(..)(..)...", time % DAY == 0 ? "$1-$2-$3" : "$1-$2-$3 $4:$5:$6");
    }
}
