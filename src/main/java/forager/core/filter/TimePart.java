package forager.core.filter;

import forager.core.job.BadRequest;
import java.util.Locale;
import java.util.stream.Stream;

/** What a time can be grouped or filtered by. */
public enum TimePart {
    YEAR,
    MONTH,
    DAY,
    /** From 1 for Monday to 7 for Sunday. */
    WEEKDAY,
    HOUR;

    /** Whether its values are stretches of the calendar, which never come round again. */
    public boolean isPeriod() {
        return this == YEAR || this == MONTH || this == DAY;
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    static TimePart named(String word) {
        return Stream.of(values())
                .filter(part -> part.name().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() ->
                        new BadRequest("A time has no part \"" + word + "\". Use year, month, day, weekday or hour."));
    }
}
