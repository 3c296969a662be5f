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
            if (statement.end() <= from
                    || statement.offset() >= to
                    || !FORMATTED.matcher(statement.sql()).lookingAt()) {
                continue;
            }
            String written = script.substring(statement.offset(), statement.end());
            List<SqlLexeme> lexemes = SqlLexeme.in(written, dialect);
            if (!written.contains(Redaction.REMOVED)
                    && lexemes.stream().noneMatch(lexeme -> dependsOnItsPlace(lexeme, dialect))) {
                out.append(script, done, statement.offset());
                startLine(out);
                out.append(SqlLayout.of(lexemes));
                done = statement.end();
            }
        }
        return out.append(script, done, script.length()).toString();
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
