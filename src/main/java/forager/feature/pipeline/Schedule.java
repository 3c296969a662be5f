package forager.feature.pipeline;

import static java.util.Objects.requireNonNullElse;

import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Windows that follow each other without a gap, counted from an anchor and then shifted by an offset.
 *
 * @param early whether a slice is due at its window's start, and not at its end
 */
public record Schedule(ChronoUnit unit, int interval, LocalDateTime anchor, Duration offset, boolean early) {
    public static final int MAX_SLICES = 10_000;
    /** Data Factory's default, a Monday. */
    private static final LocalDateTime YEAR_ONE = LocalDateTime.of(1, 1, 1, 0, 0);

    /** Version 1's scheduler or availability. */
    static Schedule of(DocumentNode json) {
        ChronoUnit unit = unit(json.get("frequency"));
        LocalDateTime anchor =
                json.get("anchorDateTime").map(DocumentNode::time).orElse(YEAR_ONE);
        DocumentNode style = json.get("style");
        if (style.isPresent() && !style.is("StartOfInterval") && !style.is("EndOfInterval")) {
            throw style.wrong("StartOfInterval or EndOfInterval");
        }
        // The parts of an anchor that are finer than the frequency do not count.
        LocalDateTime start = (unit == ChronoUnit.MONTHS ? anchor.withDayOfMonth(1) : anchor)
                .truncatedTo(unit.isDateBased() ? ChronoUnit.DAYS : unit);
        return new Schedule(unit, interval(json), start, json.get("offset").span(), style.is("StartOfInterval"));
    }

    /** Version 2's tumbling window. */
    static Schedule ofTrigger(DocumentNode json) {
        ChronoUnit unit = unit(json.get("frequency"));
        return new Schedule(unit, interval(json), json.get("startTime").time(), Duration.ZERO, false);
    }

    /** As a user types it: day, 6 hours, 15 minutes. */
    public static Schedule parse(String text) {
        Matcher parts = Pattern.compile("(?i)([1-9]\\d{0,4})?\\s*(minute|hour|day|week|month)s?")
                .matcher(text.strip());
        if (!parts.matches()) {
            throw new BadRequest("\"" + text
                    + "\" is not a length of time. Write it as day, 6 hours or 15 minutes; week and month work too.");
        }
        ChronoUnit unit = ChronoUnit.valueOf(parts.group(2).toUpperCase(Locale.ROOT) + "S");
        int interval = Integer.parseInt(requireNonNullElse(parts.group(1), "1"));
        return new Schedule(unit, interval, YEAR_ONE, Duration.ZERO, false);
    }

    private static int interval(DocumentNode json) {
        return json.get("interval").number(1, 100_000, 1);
    }

    private static ChronoUnit unit(DocumentNode frequency) {
        return Stream.of("Minute", "Hour", "Day", "Week", "Month")
                .filter(frequency::is)
                .findFirst()
                .map(name -> ChronoUnit.valueOf(name.toUpperCase(Locale.ROOT) + "S"))
                .orElseThrow(() -> frequency.wrong("Minute, Hour, Day, Week or Month"));
    }

    public LocalDateTime before(LocalDateTime time) {
        return time.minus(interval, unit);
    }

    private LocalDateTime boundary(long index) {
        return anchor.plus(index * interval, unit).plus(offset);
    }

    /** Of the first window that starts at this time or later. */
    private long indexFrom(LocalDateTime time) {
        long index = unit.between(anchor, time.minus(offset)) / interval - 1;
        while (boundary(index).isBefore(time)) {
            index++;
        }
        return index;
    }

    long countStartingIn(TimeWindow range) {
        return Math.max(0, indexFrom(range.end()) - indexFrom(range.start()));
    }

    List<TimeWindow> startingIn(TimeWindow range) {
        return windows(indexFrom(range.start()), indexFrom(range.end()));
    }

    List<TimeWindow> overlapping(TimeWindow range) {
        return windows(indexFrom(range.start().plusNanos(1)) - 1, indexFrom(range.end()));
    }

    private List<TimeWindow> windows(long from, long to) {
        requireFew(to - from);
        return LongStream.range(from, to)
                .mapToObj(index -> new TimeWindow(boundary(index), boundary(index + 1)))
                .toList();
    }

    static void requireFew(long slices) {
        if (slices > MAX_SLICES) {
            throw new Failure("That range has " + Quantities.count(slices, "slice") + ", and the most is "
                    + Quantities.exact(MAX_SLICES) + ". Take a shorter one.");
        }
    }

    @Override
    public String toString() {
        String units = unit.toString().toLowerCase(Locale.ROOT);
        return "every " + (interval == 1 ? units.substring(0, units.length() - 1) : interval + " " + units);
    }
}
