package forager.core.filter;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The stretch that a time stands for, as far as it is written: 2013-01 is all of January.
 *
 * @param end the first moment after it
 */
public record TimeSpan(String text, LocalDateTime start, LocalDateTime end) {
    private static final Pattern WRITTEN = Pattern.compile(
            "(\\d{4})(?:[-/](\\d\\d?)(?:[-/](\\d\\d?)(?:[ T](\\d\\d?)(?::(\\d\\d)(?::(\\d\\d)(?:\\.(\\d{1,9}))?)?)?)?)?)?");
    private static final List<ChronoUnit> UNITS = List.of(
            ChronoUnit.YEARS,
            ChronoUnit.MONTHS,
            ChronoUnit.DAYS,
            ChronoUnit.HOURS,
            ChronoUnit.MINUTES,
            ChronoUnit.SECONDS);
    private static final String BEFORE_EACH = "-- ::";

    /** Empty for what is no time, or is one that the calendar does not have. */
    public static Optional<TimeSpan> parse(String typed) {
        Matcher written = WRITTEN.matcher(typed);
        if (!written.matches()) {
            return Optional.empty();
        }
        int[] parts = {Integer.parseInt(written.group(1)), 1, 1, 0, 0, 0};
        StringBuilder text = new StringBuilder(written.group(1));
        int last = 0;
        while (last + 1 < parts.length && written.group(last + 2) != null) {
            last++;
            parts[last] = Integer.parseInt(written.group(last + 1));
            text.append(BEFORE_EACH.charAt(last - 1))
                    .append(parts[last] < 10 ? "0" : "")
                    .append(parts[last]);
        }
        try {
            LocalDateTime start = LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]);
            String fraction = written.group(7);
            if (fraction == null) {
                return Optional.of(new TimeSpan(text.toString(), start, start.plus(1, UNITS.get(last))));
            }
            long step = Long.parseLong("1" + "0".repeat(9 - fraction.length()));
            start = start.plusNanos(Long.parseLong(fraction) * step);
            return Optional.of(new TimeSpan(text + "." + fraction, start, start.plusNanos(step)));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** The year, month or day in which a day lies. Empty outside the years 0 to 9999. */
    public static Optional<TimeSpan> around(LocalDate day, TimePart part) {
        return day.getYear() < 0 || day.getYear() > 9999
                ? Optional.empty()
                : parse(day.toString().substring(0, part == TimePart.YEAR ? 4 : part == TimePart.MONTH ? 7 : 10));
    }

    public boolean isWholeDays() {
        return text.length() <= 10;
    }
}
