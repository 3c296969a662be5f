package forager.feature.editor;

import forager.core.sql.Script;
import forager.core.sql.SqlDialect;
import forager.core.sql.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A name without its dots, or a mark or a string between names, with its place in a script.
 *
 * @param text without a name's quotes
 */
record NamePart(Kind kind, String text, int start, int end) {
    enum Kind {
        WORD,
        QUOTED_NAME,
        OTHER
    }

    private static final NamePart NONE = new NamePart(Kind.OTHER, "", 0, 0);
    private static final Pattern IN_CODE = Pattern.compile("(?:\\$\\{[^}\\s]*+}|[\\p{L}\\p{M}\\p{N}_])++|\\S");

    /** Without comments and hints. */
    static List<NamePart> in(String script, Script.Statement statement, SqlDialect dialect) {
        String quote = dialect.quoteIdentifier("").substring(1);
        List<NamePart> parts = new ArrayList<>();
        int at = statement.offset();
        for (Token token : Token.scan(script.substring(at, statement.end()), dialect)) {
            String text = token.text();
            if (token.kind() == Token.Kind.CODE) {
                for (Matcher found = IN_CODE.matcher(text); found.find(); ) {
                    boolean word = found.group().matches("[\\p{L}\\p{M}\\p{N}_]+");
                    parts.add(new NamePart(
                            word ? Kind.WORD : Kind.OTHER, found.group(), at + found.start(), at + found.end()));
                }
            } else if (text.length() > 2 && text.startsWith(quote) && text.endsWith(quote)) {
                parts.add(new NamePart(
                        Kind.QUOTED_NAME,
                        text.substring(1, text.length() - 1).replace(quote + quote, quote),
                        at,
                        at + text.length()));
            } else if (token.isText()) {
                parts.add(new NamePart(Kind.OTHER, "'", at, at + text.length()));
            }
            at += text.length();
        }
        return parts;
    }

    /** An empty part beyond either end. */
    static NamePart at(List<NamePart> parts, int index) {
        return index >= 0 && index < parts.size() ? parts.get(index) : NONE;
    }

    boolean isName() {
        return kind != Kind.OTHER;
    }

    boolean isNamed(String name) {
        return isName() && text.equalsIgnoreCase(name);
    }

    /** Of keywords and marks. */
    boolean isAnyOf(String... words) {
        return kind != Kind.QUOTED_NAME && Stream.of(words).anyMatch(text::equalsIgnoreCase);
    }
}
