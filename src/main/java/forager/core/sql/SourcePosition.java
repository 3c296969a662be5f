package forager.core.sql;

import forager.core.job.Failure;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A position in a script, counted from 1 as editors do. */
public record SourcePosition(int offset, int line, int column) {
    private static final Pattern ON_HIVE =
            Pattern.compile("(?i)\\b(?:line |Exception (?:\\[Error \\d+]: )?)(\\d{1,9}):(\\d{1,9})\\b");
    private static final Pattern ON_LOCAL =
            Pattern.compile("(?m)^(LINE (\\d{1,9}): (?:\\.\\.\\.)?)(.*?)(?:\\.\\.\\.)?\n( *)\\^");

    public static SourcePosition of(String script, int offset) {
        String before = script.substring(0, Math.min(offset, script.length()));
        return new SourcePosition(
                before.length(),
                1 + (int) before.chars().filter(character -> character == '\n').count(),
                before.length() - before.lastIndexOf('\n'));
    }

    /** Where in a statement the warehouse's own message puts its fault, if it says. */
    static OptionalInt offsetOfFault(String sql, Failure failure) {
        String message = failure.getCause() == null
                ? ""
                : String.valueOf(failure.getCause().getMessage());
        Matcher local = ON_LOCAL.matcher(message);
        if (local.find()) {
            // DuckDB shows a stretch of the line, with a caret under it.
            int stretch = sql.indexOf(local.group(3), startOfLine(sql, Integer.parseInt(local.group(2))));
            return stretch < 0
                    ? OptionalInt.empty()
                    : OptionalInt.of(stretch
                            + Math.max(
                                    0, local.group(4).length() - local.group(1).length()));
        }
        Matcher hive = ON_HIVE.matcher(message);
        return hive.find() && !hive.group(1).equals("0")
                ? OptionalInt.of(startOfLine(sql, Integer.parseInt(hive.group(1))) + Integer.parseInt(hive.group(2)))
                : OptionalInt.empty();
    }

    /** Takes out the warehouse's position, which counts from the statement's start. */
    static String withoutPosition(String message) {
        return ON_LOCAL.matcher(message)
                .replaceFirst("")
                .replaceFirst("(?i)\\bline \\d+:\\d+ ", "")
                .strip();
    }

    private static int startOfLine(String text, int line) {
        int start = 0;
        for (int passed = 1; passed < line && text.indexOf('\n', start) >= 0; passed++) {
            start = text.indexOf('\n', start) + 1;
        }
        return start;
    }
}
