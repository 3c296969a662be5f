package forager.core.sql;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Hive 3 reads the pattern letter u as the day of the week. Hive 4 reads it as the year, and raises no error. */
public final class DatePatterns {
    public static final String WARNING =
            "Hive 4 reads the date pattern 'u' as the year, and Hive 3 as the day of the week."
                    + " pmod(datediff(day, '1970-01-05'), 7) + 1 gives the weekday on both.";

    private static final Pattern CALLS = Pattern.compile("(?<!\\w)(\\w++)\\s*+\\(|[(),]");
    private static final Set<String> FORMATTERS =
            Set.of("date_format", "from_unixtime", "unix_timestamp", "to_unix_timestamp");
    private static final Pattern LONE_U = Pattern.compile("(?<!u)u(?!u)");

    private record Call(String function, int argument) {}

    private DatePatterns() {}

    /** Where the patterns that have such a u start. */
    public static List<Integer> weekdayPatternsIn(String sql, SqlDialect dialect) {
        if (!dialect.has(SqlDialect.Trait.AMBIGUOUS_WEEKDAY_PATTERN)) {
            return List.of();
        }
        List<Integer> found = new ArrayList<>();
        Deque<Call> calls = new ArrayDeque<>();
        int at = 0;
        for (Token token : Token.scan(sql, dialect)) {
            Call call = calls.peek();
            if (token.kind() == Token.Kind.CODE) {
                CALLS.matcher(token.text()).results().forEach(mark -> follow(mark, calls));
            } else if (token.isText()
                    && call != null
                    && call.argument() == 1
                    && FORMATTERS.contains(call.function())
                    && LONE_U.matcher(token.text().substring(1).replaceAll("'[^']*'", ""))
                            .find()) {
                found.add(at);
            }
            at += token.text().length();
        }
        return found;
    }

    private static void follow(MatchResult mark, Deque<Call> calls) {
        if (mark.group().endsWith("(")) {
            calls.push(new Call(requireNonNullElse(mark.group(1), "").toLowerCase(Locale.ROOT), 0));
        } else if (!calls.isEmpty()) {
            Call call = calls.pop();
            if (mark.group().equals(",")) {
                calls.push(new Call(call.function(), call.argument() + 1));
            }
        }
    }
}
