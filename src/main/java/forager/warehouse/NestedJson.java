package forager.warehouse;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Nested values are JSON text in Forager, whichever warehouse they came from. */
public final class NestedJson {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|([^\\s\",:\\[\\]{}]++)(\\s*:)?");
    private static final Pattern LITERAL = Pattern.compile("null|true|false|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

    private NestedJson() {}

    /** Hive leaves the quotes off keys that are numbers, off NaN and off binary values. What cannot be mended becomes a string. */
    public static String mend(String almostJson) {
        String json = quoting(almostJson, token -> token.group(2) != null || !isLiteral(token.group(1)));
        try (JsonParser parser = JSON.createParser(json)) {
            if (parser.nextToken() != null && parser.skipChildren().nextToken() == null) {
                return json;
            }
            return string(almostJson);
        } catch (IOException e) {
            return string(almostJson);
        }
    }

    /** DuckDB reads JSON's numbers as doubles, and a string's digits exactly. */
    public static String withNumbersAsStrings(String json) {
        return quoting(json, token -> !token.group(1).equals("null"));
    }

    public static boolean isLiteral(String text) {
        return LITERAL.matcher(text).matches();
    }

    public static String string(String text) {
        return new TextNode(text).toString();
    }

    private static String quoting(String text, Predicate<MatchResult> bareToken) {
        return TOKEN.matcher(text)
                .replaceAll(token -> Matcher.quoteReplacement(
                        token.group(1) != null && bareToken.test(token)
                                ? string(token.group(1)) + requireNonNullElse(token.group(2), "")
                                : token.group()));
    }
}
