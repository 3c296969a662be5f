package forager.core.sql;

import forager.core.job.BadRequest;
import java.util.List;
import java.util.regex.Pattern;

/** Formats a script. It changes only the white space between tokens, and the case of keywords. */
public final class SqlFormatter {
    public static final String INDENT = "  ";

    /** Any other statement stays as it is. In SET, ADD JAR, dfs and their like, white space and case are data. */
    private static final Pattern FORMATTED = Pattern.compile(
            "(?i)\\(|(select|with|from|values|insert|update|delete\\s+from|merge|create|alter|drop|truncate|explain)(?![\\w$.])");

    private SqlFormatter() {}

    public static String format(String script, SqlDialect dialect) {
        return format(script, 0, script.length(), dialect);
    }

    /** Formats the whole of each statement that a stretch touches, since a part of one may start inside a string. */
    public static String format(String script, int from, int to, SqlDialect dialect) {
        requireClosedQuotes(script, dialect);
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (Script.Statement statement : Script.split(script, dialect)) {
            if (statement.end() <= from || statement.offset() >= to) {
                continue;
            }
            out.append(script, done, statement.offset());
            // At the start of a line, a # would begin a comment.
            if (!statement.sql().startsWith("#")) {
                startLine(out);
            }
            String written = script.substring(statement.offset(), statement.end());
            out.append(FORMATTED.matcher(statement.sql()).lookingAt() ? laidOut(written, dialect) : written);
            done = statement.end();
        }
        return out.append(script, done, script.length()).toString();
    }

    private static String laidOut(String statement, SqlDialect dialect) {
        List<SqlLexeme> lexemes = SqlLexeme.in(statement, dialect);
        boolean fragile = statement.contains(Redaction.REMOVED)
                || lexemes.stream().anyMatch(lexeme -> dependsOnItsPlace(lexeme, dialect));
        return fragile ? statement : SqlLayout.of(lexemes);
    }

    /** With a quote missing, the strings after it would be taken for code. */
    private static void requireClosedQuotes(String script, SqlDialect dialect) {
        List<Token> tokens = Token.scan(script + "\n", dialect);
        Token last = tokens.get(tokens.size() - 1);
        if (last.kind() == Token.Kind.QUOTED) {
            int line = SourcePosition.of(
                            script, script.length() + 1 - last.text().length())
                    .line();
            throw new BadRequest(
                    "The quote or comment that opens on line " + line + " is not closed. Close it, and format again.");
        }
    }

    /** An escaped semicolon, the start of a variable that was not read whole, or a # that would start a comment on a new line. */
    private static boolean dependsOnItsPlace(SqlLexeme lexeme, SqlDialect dialect) {
        return lexeme.kind() != SqlLexeme.Kind.QUOTED
                && (lexeme.text().contains("\\")
                        || lexeme.text().endsWith("$")
                        || (lexeme.text().contains("#") && dialect.has(SqlDialect.Trait.BEELINE_SCRIPTS)));
    }

    private static void startLine(StringBuilder out) {
        int end = out.length();
        while (end > 0 && (out.charAt(end - 1) == ' ' || out.charAt(end - 1) == '\t')) {
            end--;
        }
        out.setLength(end);
        if (end > 0 && out.charAt(end - 1) != '\n') {
            out.append('\n');
        }
    }
}
