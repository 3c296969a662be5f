package forager.core.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The smallest part of a statement that formatting may move. It is never finer than the engine's own tokens: {@code a.b},
 * {@code 10L}, {@code t_${year}} and {@code ->>} are one each.
 *
 * @param gap the white space before it
 * @param comments those between it and the lexeme before, with hints
 */
record SqlLexeme(Kind kind, String text, String gap, List<SqlLexeme> comments) {
    enum Kind {
        WORD,
        QUOTED,
        OPERATOR,
        PUNCTUATION,
        COMMENT,
        /** Has no text, and carries what follows the last lexeme. */
        END
    }

    private static final Pattern IN_CODE =
            Pattern.compile("(?<gap>\\s++)|(?<operator>[-+*/<>=~!@#%^&|?:`]++)|(?<punctuation>[()\\[\\]{},;])"
                    + "|(?:\\$\\{(?:[^{}\\s]|\\{[^{}\\s]*+})*+}|[^-+*/<>=~!@#%^&|?:`()\\[\\]{},;\\s])++");

    /** The last one is the {@link Kind#END}. */
    static List<SqlLexeme> in(String statement, SqlDialect dialect) {
        Collector lexemes = new Collector();
        for (Token token : Token.scan(statement, dialect)) {
            if (token.kind() == Token.Kind.CODE || token.kind() == Token.Kind.TERMINATOR) {
                lexemes.addCode(token.text());
            } else {
                lexemes.add(token.isCommentOrHint() ? Kind.COMMENT : Kind.QUOTED, token.text());
            }
        }
        lexemes.add(Kind.END, "");
        return lexemes.all;
    }

    boolean isAnyOf(String... marks) {
        return kind != Kind.QUOTED && List.of(marks).contains(text);
    }

    boolean opens() {
        return isAnyOf("(", "[", "{");
    }

    boolean closes() {
        return isAnyOf(")", "]", "}");
    }

    boolean hasVariable() {
        return kind == Kind.WORD && text.contains("${");
    }

    boolean startsLine() {
        return gap.contains("\n");
    }

    private static final class Collector {
        private final List<SqlLexeme> all = new ArrayList<>();
        private final List<SqlLexeme> comments = new ArrayList<>();
        private String gap = "";

        void addCode(String code) {
            for (Matcher found = IN_CODE.matcher(code); found.find(); ) {
                if (found.group("gap") != null) {
                    gap = found.group();
                } else if (found.group("operator") != null) {
                    add(Kind.OPERATOR, found.group());
                } else {
                    add(found.group("punctuation") != null ? Kind.PUNCTUATION : Kind.WORD, found.group());
                }
            }
        }

        void add(Kind kind, String text) {
            if (kind == Kind.COMMENT) {
                comments.add(new SqlLexeme(kind, text, gap, List.of()));
            } else {
                all.add(new SqlLexeme(kind, text, gap, List.copyOf(comments)));
                comments.clear();
            }
            gap = "";
        }
    }
}
