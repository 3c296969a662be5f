package forager.core.data;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Nested values are JSON text in Forager, whichever warehouse they came from. */
public final class NestedJson {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .build();
    private static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|([^\\s\",:\\[\\]{}]++)(\\s*:)?");
    private static final Pattern LITERAL = Pattern.compile("null|true|false|-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

    private NestedJson() {}

    /** Hive leaves the quotes off keys that are numbers, and off NaN. What is still no JSON becomes a string. */
    public static String repair(String almostJson) {
        String json = quoted(almostJson);
        return isJson(json) ? json : string(almostJson);
    }

    private static boolean isJson(String text) {
        try (JsonParser parser = parser(text)) {
            return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
        } catch (IOException e) {
            return false;
        }
    }

    /** Whether Hive's text has something unquoted that is no number or the like, as its text of a binary value is. */
    public static boolean hasRawBytes(String almostJson) {
        return TOKEN.matcher(almostJson)
                        .results()
                        .map(token -> token.group(1))
                        .anyMatch(bare -> bare != null && !isLiteral(bare) && !bare.matches("NaN|-?Infinity"))
                || !isJson(quoted(almostJson));
    }

    public static JsonParser parser(String json) throws IOException {
        return JSON.createParser(json);
    }

    public static boolean isLiteral(String text) {
        return LITERAL.matcher(text).matches();
    }

    public static String string(String text) {
        return new TextNode(text).toString();
    }

    private static String quoted(String text) {
        return TOKEN.matcher(text)
                .replaceAll(token -> Matcher.quoteReplacement(
                        token.group(1) != null && (token.group(2) != null || !isLiteral(token.group(1)))
                                ? string(token.group(1)) + requireNonNullElse(token.group(2), "")
                                : token.group()));
    }
}
