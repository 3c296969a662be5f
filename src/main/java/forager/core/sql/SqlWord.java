package forager.core.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word, a mark or something in quotes: the lexer's tokens, cut finer.
 *
 * @param text in lower case for a word, and without its quotes for what has them
 * @param quote the opening one, or empty
 * @param start where the text starts in the script
 */
public record SqlWord(String text, String quote, int start) {
    static final SqlWord NONE = new SqlWord("", "", 0);

    /** What is longer than one mark. The lexer leaves Hive's SET its comments, and knows dollar quotes only on Local. */
    private static final Pattern LONG_MARK =
            Pattern.compile("(\\$\\w*+\\$)[^$]*+\\1?|\\$\\{[^}$\\s]++}|:=|=>|(/\\* [^*]*+\\*/)");

    /** A statement's words, without its comments and hints. */
    public static List<SqlWord> in(String statement, SqlDialect dialect) {
        List<SqlWord> words = new ArrayList<>();
        int at = 0;
        for (Token token : Token.scan(statement, dialect)) {
            cut(token, at, words::add);
            at += token.text().length();
        }
        return words;
    }

    static void cut(Token token, int at, Consumer<SqlWord> reader) {
        if (token.kind() == Token.Kind.CODE || token.kind() == Token.Kind.TERMINATOR) {
            cutCode(token.text(), at, reader);
        } else if (token.kind() == Token.Kind.QUOTED && !token.isCommentOrHint()) {
            reader.accept(quoted(token.text(), at));
        }
    }

    private static void cutCode(String code, int offset, Consumer<SqlWord> reader) {
        int end;
        for (int at = 0; at < code.length(); at = end) {
            char first = code.charAt(at);
            end = at + 1;
            while (isWordCharacter(first) && end < code.length() && isWordCharacter(code.charAt(end))) {
                end++;
            }
            if ("$:=/".indexOf(first) >= 0 && !isInsideName(code, at)) {
                Matcher mark = LONG_MARK.matcher(code).region(at, code.length());
                if (mark.lookingAt()) {
                    end = mark.end();
                    if (mark.group(1) != null) {
                        reader.accept(quoted(mark.group(), offset + at));
                    }
                    if (mark.group(1) != null || mark.group(2) != null) {
                        continue;
                    }
                }
            }
            if (!Character.isWhitespace(first)) {
                reader.accept(new SqlWord(code.substring(at, end).toLowerCase(Locale.ROOT), "", offset + at));
            }
        }
    }

    /** A name may have dollar signs in it, which open no quote. */
    private static boolean isInsideName(String code, int at) {
        return at > 0 && code.charAt(at) == '$' && !code.startsWith("${", at) && isWordCharacter(code.charAt(at - 1));
    }

    private static boolean isWordCharacter(char character) {
        return character == '_' || character == '.' || (character < 128 && Character.isLetterOrDigit(character));
    }

    private static SqlWord quoted(String text, int at) {
        String quote = text.substring(0, text.startsWith("$") ? text.indexOf('$', 1) + 1 : 1);
        boolean closed = text.length() >= 2 * quote.length() && text.endsWith(quote);
        return new SqlWord(
                text.substring(quote.length(), text.length() - (closed ? quote.length() : 0)),
                quote,
                at + quote.length());
    }

    public boolean isQuoted() {
        return !quote.isEmpty();
    }

    public boolean is(String word) {
        return !isQuoted() && text.equals(word);
    }

    boolean isIn(Set<String> words) {
        return !isQuoted() && words.contains(text);
    }

    int end() {
        return start + text.length();
    }

    int outerStart() {
        return start - quote.length();
    }

    int outerEnd() {
        return end() + quote.length();
    }
}
