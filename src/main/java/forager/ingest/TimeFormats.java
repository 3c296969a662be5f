package forager.ingest;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The strptime formats that a time which is not written as ISO 8601 could have. */
public final class TimeFormats {
    public static final Pattern CLOCK =
            Pattern.compile("(?i)([ T,]+)\\d{1,2}:\\d{2}(:\\d{2})?(\\.\\d+)?(\\s*)([AP]M)?");
    private static final Pattern DAY_AND_MONTH = Pattern.compile("\\d{1,2}([-/.])\\d{1,2}\\1(\\d{4}|\\d{2})(.*)");
    /** %Y would take 24 for a year. */
    private static final List<String> SHORT_YEAR = List.of("%d-%b-%y", "%d %b %y", "%d-%B-%y", "%d %B %y");

    private static final List<String> FULL_YEAR = List.of(
            "%d-%b-%Y",
            "%d-%B-%Y",
            "%d %b %Y",
            "%d %B %Y",
            "%b %d, %Y",
            "%B %d, %Y",
            "%b %d %Y",
            "%Y.%m.%d",
            "%Y%m%d",
            "%Y-%m-%d",
            "%Y/%m/%d");

    private TimeFormats() {}

    /** Exactly two if the order of day and month is left open. */
    public static List<String> candidates(String example, ReadOptions.DateOrder order) {
        Matcher clock = CLOCK.matcher(example);
        String time = !clock.find()
                ? ""
                : clock.group(1) + (clock.group(5) == null ? "%H" : "%I") + ":%M"
                        + (clock.group(2) == null ? "" : ":%S") + (clock.group(3) == null ? "" : ".%f")
                        + (clock.group(5) == null ? "" : clock.group(4) + "%p");
        Matcher numeric = DAY_AND_MONTH.matcher(example);
        if (!numeric.matches()) {
            return (clock.replaceFirst("").matches(".*\\d{4}.*") ? FULL_YEAR : SHORT_YEAR)
                    .stream().map(date -> date + time).toList();
        }
        String year = (numeric.group(2).length() == 4 ? "%Y" : "%y") + time;
        String dayFirst = String.join(numeric.group(1), "%d", "%m", year);
        String monthFirst = String.join(numeric.group(1), "%m", "%d", year);
        return switch (order) {
            case AUTO -> List.of(dayFirst, monthFirst);
            case DAY_FIRST -> List.of(dayFirst);
            case MONTH_FIRST -> List.of(monthFirst);
        };
    }

    public static String ambiguity(String example) {
        return "dates such as " + example
                + " could have the day or the month first. Choose a date order (--date-order day-first or month-first).";
    }
}
