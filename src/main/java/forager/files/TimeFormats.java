package forager.files;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The strptime formats that a time which is not written as ISO 8601 could have. */
final class TimeFormats {
    static final Pattern CLOCK = Pattern.compile("(?i)([ T,]+)\\d{1,2}:\\d{2}(:\\d{2})?(\\.\\d{1,6})?(\\s*)([AP]M)?");

    private static final Pattern NUMERIC = Pattern.compile("(\\d{1,2})([-/.])\\d{1,2}\\2(\\d{4}|\\d{2})(.*)");
    private static final List<String> SHORT_YEAR = List.of("%d-%b-%y", "%d %b %y", "%d-%B-%y", "%d %B %y");
    private static final List<String> DAY_LEADS = List.of("%d-%b-%Y", "%d-%B-%Y", "%d %b %Y", "%d %B %Y");
    private static final List<String> MONTH_LEADS = List.of("%b %d, %Y", "%B %d, %Y", "%b %d %Y", "%B %d %Y");
    private static final List<String> YEAR_LEADS = List.of("%Y.%m.%d", "%Y%m%d", "%Y-%m-%d", "%Y/%m/%d");
    private static final List<String> FULL_YEAR =
            Stream.of(DAY_LEADS, MONTH_LEADS, YEAR_LEADS).flatMap(List::stream).toList();

    enum Order {
        DAY_FIRST,
        MONTH_FIRST,
        YEAR_FIRST;

        Ambiguity.Choice asChoice() {
            return new Ambiguity.Choice(toString().replace('-', ' '), ReadOption.DATE_ORDER, toString());
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private TimeFormats() {}

    static List<String> candidates(String example, Order order) {
        Matcher clock = CLOCK.matcher(example);
        String time = !clock.find()
                ? ""
                : clock.group(1) + (clock.group(5) == null ? "%H" : "%I") + ":%M"
                        + (clock.group(2) == null ? "" : ":%S") + (clock.group(3) == null ? "" : ".%f")
                        + (clock.group(5) == null ? "" : clock.group(4) + "%p");
        Matcher numeric = NUMERIC.matcher(example);
        if (!numeric.matches()) {
            return (clock.replaceFirst("").matches(".*\\d{4}.*") ? FULL_YEAR : SHORT_YEAR)
                    .stream().map(date -> date + time).toList();
        }
        String year = numeric.group(3).length() == 4 ? "%Y" : "%y";
        return switch (order) {
            case DAY_FIRST -> List.of(String.join(numeric.group(2), "%d", "%m", year) + time);
            case MONTH_FIRST -> List.of(String.join(numeric.group(2), "%m", "%d", year) + time);
            case YEAR_FIRST ->
                couldStartWithYear(example)
                        ? List.of(String.join(numeric.group(2), "%y", "%m", "%d") + time)
                        : List.of();
        };
    }

    static boolean couldStartWithYear(String example) {
        return example.matches("\\d\\d([-/.])\\d\\d?\\1\\d\\d(\\D.*)?");
    }
}
