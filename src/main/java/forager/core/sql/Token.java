package forager.core.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A stretch of a script. The tokens of a script, joined, are the script. */
public record Token(Kind kind, String text) {
    public enum Kind {
        CODE,
        QUOTED,
        COMMENT,
        /** One of Beeline's own, such as {@code !quit}, which ends with its line. */
        COMMAND,
        TERMINATOR
    }

    /** Hive's commands that are not SQL. A slash and a star in one of them are a glob, and start no comment. */
    private static final Pattern TAKES_PATHS =
            Pattern.compile("(?i)(dfs|add|list|set|source|delete\\s+(jar|file|archive)s?)\\s");

    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$([A-Za-z_]\\w*)?\\$");

    /** Cuts a script at the edges of quotes, comments and semicolons. An unclosed quote runs to the end. */
    public static List<Token> scan(String script, SqlDialect dialect) {
        List<Token> tokens = new ArrayList<>();
        boolean beeline = dialect.has(SqlDialect.Trait.BEELINE_SCRIPTS);
        int codeStart = 0;
        int at = 0;
        boolean inStatement = false;
        boolean takesPaths = false;
        while (at < script.length()) {
            if (!inStatement && Character.isLetter(script.charAt(at))) {
                Matcher command = TAKES_PATHS.matcher(script).region(at, script.length());
                takesPaths = beeline && command.lookingAt();
            }
            Token token = !inStatement && script.charAt(at) == '!'
                    ? new Token(Kind.COMMAND, restOfLine(script, at))
                    : takesPaths && script.startsWith("/*", at) ? null : specialAt(script, at, dialect);
            if (token == null) {
                inStatement |= !Character.isWhitespace(script.charAt(at));
                at += beeline && script.startsWith("\\;", at) ? 2 : 1;
                continue;
            }
            if (codeStart < at) {
                tokens.add(new Token(Kind.CODE, script.substring(codeStart, at)));
            }
            tokens.add(token);
            inStatement = token.kind == Kind.COMMENT ? inStatement : token.kind == Kind.QUOTED;
            takesPaths &= inStatement;
            at += token.text.length();
            codeStart = at;
        }
        if (codeStart < script.length()) {
            tokens.add(new Token(Kind.CODE, script.substring(codeStart)));
        }
        return tokens;
    }

    private static @Nullable Token specialAt(String script, int at, SqlDialect dialect) {
        char first = script.charAt(at);
        if (first == ' ' || Character.isLetterOrDigit(first)) {
            return null;
        }
        boolean postgres = !dialect.has(SqlDialect.Trait.BACKSLASH_STRINGS);
        if (first == ';') {
            return new Token(Kind.TERMINATOR, ";");
        }
        if (script.startsWith("--", at)
                || (first == '#' && dialect.has(SqlDialect.Trait.BEELINE_SCRIPTS) && startsLine(script, at))) {
            return new Token(Kind.COMMENT, restOfLine(script, at));
        }
        if (script.startsWith("/*", at)) {
            int end = endOfComment(script, at, postgres);
            // A hint, or a comment that never closes, is the server's to read.
            boolean kept = end < 0 || script.startsWith("/*+", at);
            return new Token(kept ? Kind.QUOTED : Kind.COMMENT, script.substring(at, end < 0 ? script.length() : end));
        }
        if (first == '\'' || first == '"' || (!postgres && first == '`')) {
            boolean backslashes = !postgres ? first != '`' : first == '\'' && followsEscapePrefix(script, at);
            return new Token(Kind.QUOTED, script.substring(at, endOfQuote(script, at, backslashes)));
        }
        if (postgres && first == '$' && !isWordCharacter(script, at - 1)) {
            Matcher tag = DOLLAR_QUOTE.matcher(script).region(at, script.length());
            if (tag.lookingAt()) {
                int close = script.indexOf(tag.group(), tag.end());
                int end = close < 0 ? script.length() : close + tag.group().length();
                return new Token(Kind.QUOTED, script.substring(at, end));
            }
        }
        return null;
    }

    /** A string, as opposed to a hint or a name in backticks. */
    public boolean isText() {
        return kind == Kind.QUOTED && !text.startsWith("`") && !text.startsWith("/*");
    }

    /** Also one that is never closed. */
    boolean isCommentOrHint() {
        return kind == Kind.COMMENT || (kind == Kind.QUOTED && text.startsWith("/*"));
    }

    private static String restOfLine(String script, int at) {
        int end = script.indexOf('\n', at);
        return script.substring(at, end < 0 ? script.length() : end);
    }

    private static boolean startsLine(String script, int at) {
        int before = at - 1;
        while (before >= 0 && (script.charAt(before) == ' ' || script.charAt(before) == '\t')) {
            before--;
        }
        return before < 0 || script.charAt(before) == '\n';
    }

    /** DuckDB's E'…' strings. */
    private static boolean followsEscapePrefix(String script, int at) {
        return script.regionMatches(true, at - 1, "e", 0, 1) && !isWordCharacter(script, at - 2);
    }

    private static boolean isWordCharacter(String script, int at) {
        return at >= 0 && Character.isJavaIdentifierPart(script.charAt(at));
    }

    private static int endOfQuote(String script, int start, boolean backslashes) {
        char quote = script.charAt(start);
        int at = start + 1;
        while (at < script.length()) {
            char character = script.charAt(at++);
            if (backslashes && character == '\\') {
                at++;
            } else if (character == quote) {
                if (at == script.length() || script.charAt(at) != quote) {
                    return at;
                }
                at++;
            }
        }
        return script.length();
    }

    private static int endOfComment(String script, int start, boolean nests) {
        int depth = 1;
        int at = start + 2;
        while (at < script.length() && depth > 0) {
            int change = script.startsWith("*/", at) ? -1 : nests && script.startsWith("/*", at) ? 1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        }
        return depth == 0 ? at : -1;
    }
}
