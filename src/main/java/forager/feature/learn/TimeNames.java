package forager.feature.learn;

import forager.core.data.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the times that only a column's name tells from an id or an amount. */
final class TimeNames {
    private static final Pattern MOMENT = Pattern.compile(
            ".*(time|stamp|date|epoch|created|updated|modified).*|(.*_)?(t|ts|dt|at|on|unix|when)(_.*)?");
    private static final Pattern NO_MOMENT =
            Pattern.compile("(.*_)?(id|key|no|number|amount|value|count|total|bytes|elapsed|duration)(_.*)?|.*id");
    /** These say what a row is about, and not when it came. */
    private static final Pattern AGE = Pattern.compile("(.*_)?(birth[a-z]*|born|dob|model|built|vintage)(_.*)?");

    private static final List<String> PARTS = List.of("year", "month", "day", "hour");

    private TimeNames() {}

    /** Whether a number in it may be a time since 1970, as in event_time or createdAt. */
    static boolean isMoment(Column column) {
        String name = words(column);
        return MOMENT.matcher(name).matches()
                && !NO_MOMENT.matcher(name).matches()
                && !AGE.matcher(name).matches();
    }

    /**
     * The year, the month, and the day and hour if there are any, under names that differ by that word alone. Empty unless the
     * first is a year that has a month.
     */
    static List<Column> parts(Column year, List<Column> columns) {
        String name = words(year);
        if (!name.contains("year") || AGE.matcher(name).matches()) {
            return List.of();
        }
        List<Column> parts = new ArrayList<>();
        for (String part : PARTS) {
            List<String> wanted = List.of(name.replace("year", part), name.replace("year", part + "_of_month"));
            Optional<Column> found = columns.stream()
                    .filter(column -> wanted.contains(words(column)))
                    .findFirst();
            if (found.isEmpty()) {
                break;
            }
            parts.add(found.get());
        }
        return parts.size() > 1 ? parts : List.of();
    }

    private static String words(Column column) {
        return column.name().replaceAll("(?<=[a-z])(?=[A-Z])|[ .-]", "_").toLowerCase(Locale.ROOT);
    }
}
