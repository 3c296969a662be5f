package forager.engine.hs2;

import static java.util.stream.Collectors.joining;

import forager.core.sql.SqlDialect;
import forager.core.sql.SqlWord;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A statement and its ending as the activity log may have them: with no value, since any could be a secret or come from a row. */
final class StatementTrace {
    private static final int LONGEST = 1500;

    /** Java's classes of errors, Spark's classes and Hive's return codes. */
    private static final Pattern CODES = Pattern.compile(
            "\\b(?:java|org|com)\\.[a-z0-9.]{1,100}\\.[A-Z]\\w{1,60}(?:Exception|Error)\\b|(?<=running query: )\\[[A-Z_.0-9]{3,80}]|return code \\d{1,6}");

    private StatementTrace() {}

    /** Of the user's own SQL only the first word is kept, because even a bare word there may be a secret. */
    static String of(String sql, SqlDialect dialect, boolean users) {
        List<SqlWord> words = SqlWord.in(sql.substring(0, Math.min(sql.length(), 4 * LONGEST)), dialect);
        String shape = users
                ? words.stream()
                        .limit(1)
                        .filter(word -> !word.isQuoted())
                        .map(word -> "the user's " + word.text().replaceAll("[^a-z]", ""))
                        .collect(joining())
                : IntStream.range(0, words.size())
                        .mapToObj(i -> masked(words, i))
                        .collect(joining(" "));
        return shape.substring(0, Math.min(shape.length(), LONGEST));
    }

    /** Only a table keeps its quoted name. A column's may be a value, as after a pivot. */
    private static String masked(List<SqlWord> words, int index) {
        SqlWord word = words.get(index);
        if (word.quote().equals("`")) {
            boolean dotted = (index > 0 && words.get(index - 1).is("."))
                    || (index + 1 < words.size() && words.get(index + 1).is("."));
            return dotted ? word.text() : "name";
        }
        return word.isQuoted() || Character.isDigit(word.text().charAt(0)) ? "?" : word.text();
    }

    static String of(SQLException error) {
        return "SQLState " + error.getSQLState() + ", code " + error.getErrorCode() + " "
                + CODES.matcher(String.valueOf(error.getMessage()))
                        .results()
                        .map(MatchResult::group)
                        .distinct()
                        .limit(10)
                        .toList();
    }
}
