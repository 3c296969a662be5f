package forager.feature.pipeline;

import forager.core.job.BadRequest;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** A stretch of time in UTC, from its start up to but without its end. */
public record TimeWindow(LocalDateTime start, LocalDateTime end) {
    private static final DateTimeFormatter ISO = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("uuuu-MM-dd['T'HH:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("][XXX][XX][X]]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .parseDefaulting(ChronoField.MINUTE_OF_HOUR, 0)
            .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    /** An ISO day or time. With no offset it is in UTC. */
    public static LocalDateTime time(String text) {
        try {
            return OffsetDateTime.parse(text.strip().replaceFirst(" ", "T"), ISO)
                    .withOffsetSameInstant(ZoneOffset.UTC)
                    .toLocalDateTime()
                    .withNano(0);
        } catch (DateTimeException e) {
            throw new BadRequest("\"" + text + "\" is not a time. Write it as 2024-05-04 or 2024-05-04T06:00:00Z.");
        }
    }

    boolean overlaps(TimeWindow other) {
        return start.isBefore(other.end) && other.start.isBefore(end);
    }

    public static String iso(LocalDateTime time) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + "Z";
    }

    public static LocalDateTime now() {
        return LocalDateTime.now(ZoneOffset.UTC);
    }

    @Override
    public String toString() {
        return (start + " to " + (end.toLocalDate().equals(start.toLocalDate()) ? end.toLocalTime() : end))
                .replace("T00:00", "")
                .replace('T', ' ');
    }
}
