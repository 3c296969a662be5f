package forager.feature.editor;

import forager.core.sql.DatePatterns;
import forager.core.sql.SourcePosition;
import forager.core.sql.SqlDialect;
import forager.core.sql.Token;
import forager.core.sql.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What can be said of a script without a warehouse.
 *
 * @param spans they cover the text; none for one that is too long to colour
 * @param variables those that need a value from the user
 */
public record Syntax(String text, List<Span> spans, Brackets brackets, List<String> variables, String warning) {
    public static final int LONGEST_COLOURED = 300_000;

    static final List<String> KEYWORDS =
            List.of(("add all alter analyze and anti array as asc between bigint binary boolean both by case cast"
                            + " cluster clustered columns comment create cross cube current database databases date decimal delete delimited desc describe"
                            + " distinct distribute double drop else end except exists explain external false fields first float following format formatted"
                            + " from full group grouping having if ilike in inner insert int integer intersect interval into is join last lateral left like"
                            + " limit location map merge not null nulls offset on or order outer over overwrite partition partitioned partitions pivot preceding"
                            + " qualify range recursive regexp rename replace right rlike rollup row rows schema select semi set sets show smallint sort stored"
                            + " string struct table tables tablesample tblproperties temporary terminated then timestamp tinyint to transform true truncate"
                            + " unbounded union unpivot update use using values varchar view when where window with")
                    .split(" ", -1));

    private static final Set<String> IS_KEYWORD = Set.copyOf(KEYWORDS);
    private static final Pattern IN_CODE =
            Pattern.compile("(\\$\\{[^}\\s]*})|(\\d+\\.?\\d*(?:[eE][+-]?\\d+)?\\b)|([\\p{L}\\w]+)(\\s*\\()?");

    public enum Kind {
        PLAIN,
        KEYWORD,
        FUNCTION,
        NUMBER,
        TEXT,
        COMMENT,
        VARIABLE,
        /** A date pattern that the two Hives read differently. */
        DOUBTFUL
    }

    public record Span(Kind kind, int length) {}

    public static Syntax of(String text, SqlDialect dialect) {
        List<Integer> doubtful = DatePatterns.weekdayPatternsIn(text, dialect);
        List<Span> spans = text.length() > LONGEST_COLOURED ? List.of() : spans(text, dialect, Set.copyOf(doubtful));
        String warning = doubtful.isEmpty()
                ? ""
                : "Line " + SourcePosition.of(text, doubtful.get(0)).line() + ": " + DatePatterns.WARNING;
        return new Syntax(
                text,
                spans,
                spans.isEmpty() ? Brackets.NONE : Brackets.in(text, dialect),
                Variables.wantedBy(text, dialect),
                warning);
    }

    private static List<Span> spans(String text, SqlDialect dialect, Set<Integer> doubtful) {
        List<Span> spans = new ArrayList<>();
        int at = 0;
        for (Token token : Token.scan(text, dialect)) {
            if (token.kind() == Token.Kind.CODE) {
                addCode(token.text(), spans);
            } else {
                spans.add(new Span(
                        doubtful.contains(at) ? Kind.DOUBTFUL : kindOf(token, dialect),
                        token.text().length()));
            }
            at += token.text().length();
        }
        return spans;
    }

    private static Kind kindOf(Token token, SqlDialect dialect) {
        if (token.kind() == Token.Kind.COMMENT
                || token.kind() == Token.Kind.COMMAND
                || token.text().startsWith("/*")) {
            return Kind.COMMENT;
        }
        boolean name = token.text().charAt(0) == dialect.quoteIdentifier("").charAt(0);
        return token.isText() && !name ? Kind.TEXT : Kind.PLAIN;
    }

    private static void addCode(String code, List<Span> spans) {
        int done = 0;
        for (Matcher found = IN_CODE.matcher(code); found.find(); ) {
            Kind kind = kindOf(found, code);
            if (kind != Kind.PLAIN) {
                int end = found.group(3) == null ? found.end() : found.end(3);
                spans.add(new Span(Kind.PLAIN, found.start() - done));
                spans.add(new Span(kind, end - found.start()));
                done = end;
            }
        }
        spans.add(new Span(Kind.PLAIN, code.length() - done));
    }

    private static Kind kindOf(Matcher found, String code) {
        if (found.group(3) == null) {
            return found.group(1) != null ? Kind.VARIABLE : Kind.NUMBER;
        }
        if (isKeyword(found.group(3)) && !code.startsWith(".", found.start() - 1)) {
            return Kind.KEYWORD;
        }
        return found.group(4) != null ? Kind.FUNCTION : Kind.PLAIN;
    }

    static boolean isKeyword(String word) {
        return IS_KEYWORD.contains(word.toLowerCase(Locale.ROOT));
    }
}
