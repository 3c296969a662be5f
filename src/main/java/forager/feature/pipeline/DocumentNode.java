package forager.feature.pipeline;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A place in a Data Factory document. Names are matched in any letter case, as Data Factory does.
 *
 * @param path for messages
 */
record DocumentNode(JsonNode node, String path) {
    private static final ObjectMapper READER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final Pattern SPAN =
            Pattern.compile("(-?)(?:(\\d{1,5})\\.)?(\\d{1,4}):(\\d\\d?)(?::(\\d\\d?)(?:\\.\\d+)?)?");

    static DocumentNode read(Path file) throws IOException {
        if (Files.size(file) > Script.MAX_BYTES) {
            throw new Failure(file + " is larger than " + Quantities.bytes(Script.MAX_BYTES)
                    + ", the most that a pipeline's file may be.");
        }
        try {
            return new DocumentNode(READER.readTree(Files.readAllBytes(file)), String.valueOf(file.getFileName()));
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw new Failure(file + " is not valid JSON"
                    + (at == null ? "" : ", on line " + at.getLineNr() + ", column " + at.getColumnNr()) + ": "
                    + e.getOriginalMessage()
                            .replaceFirst("(?s) \\((start marker|bound as|for \\w+ starting).*", "")
                            // A password without its quotes is such a token. The cause would quote it too.
                            .replaceFirst("(?s)^Unrecognized token '.*?':", "Unrecognized token:"));
        }
    }

    DocumentNode get(String name) {
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            if (field.getKey().equalsIgnoreCase(name)) {
                return new DocumentNode(field.getValue(), path + " > " + name);
            }
        }
        return new DocumentNode(MissingNode.getInstance(), path + " > " + name);
    }

    DocumentNode or(DocumentNode other) {
        return isPresent() || !other.isPresent() ? this : other;
    }

    DocumentNode named(String name) {
        return new DocumentNode(node, name);
    }

    boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    <T> Optional<T> map(Function<DocumentNode, T> read) {
        return isPresent() ? Optional.of(read.apply(this)) : Optional.empty();
    }

    /** Empty if it is absent. */
    List<DocumentNode> items() {
        if (isPresent() && !node.isArray()) {
            throw wrong("a list");
        }
        return IntStream.range(0, node.size())
                .mapToObj(i -> new DocumentNode(node.get(i), path + " " + (i + 1)))
                .toList();
    }

    /** Empty if it is absent. */
    Map<String, DocumentNode> fields() {
        if (isPresent() && !node.isObject()) {
            throw wrong("an object");
        }
        Map<String, DocumentNode> fields = new LinkedHashMap<>();
        node.properties()
                .forEach(field ->
                        fields.put(field.getKey(), new DocumentNode(field.getValue(), path + " > " + field.getKey())));
        return fields;
    }

    /** Also unwraps version 2's objects around an expression or a reference. */
    String text() {
        DocumentNode inner = get("value").or(get("referenceName"));
        if (inner.isPresent()) {
            return inner.text();
        }
        if (!isPresent() || !node.isValueNode()) {
            throw wrong("a text or a number");
        }
        return node.isBigDecimal() ? node.decimalValue().toPlainString() : node.asText();
    }

    String text(String otherwise) {
        return isPresent() ? text() : otherwise;
    }

    boolean isSecure() {
        return get("type").is("SecureString") || get("type").is("SecureObject");
    }

    /** Those that are written as {@code {"type": "SecureString", "value": …}}, at any depth. */
    List<String> secureValues() {
        if (isSecure() && get("value").node().isValueNode()) {
            return List.of(text());
        }
        List<String> values = new ArrayList<>();
        node.forEach(child -> values.addAll(new DocumentNode(child, path).secureValues()));
        return values;
    }

    boolean is(String word) {
        return node.isValueNode() && node.asText().equalsIgnoreCase(word);
    }

    int number(int least, int most, int otherwise) {
        String text = text(String.valueOf(otherwise)).strip();
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least || Integer.parseInt(text) > most) {
            throw wrong("a whole number from " + least + " to " + Quantities.exact(most));
        }
        return Integer.parseInt(text);
    }

    LocalDateTime time() {
        try {
            return TimeWindow.time(text());
        } catch (BadRequest e) {
            throw wrong("a time such as 2024-05-04T00:00:00Z");
        }
    }

    /** A .NET time span; zero if it is absent. */
    Duration span() {
        Matcher parts = SPAN.matcher(text("0:0").strip());
        if (!parts.matches()) {
            throw wrong("a time span such as 01:30:00, or 2.00:00:00 for two days");
        }
        IntToLongFunction part = group -> Long.parseLong(parts.group(1) + requireNonNullElse(parts.group(group), "0"));
        return Duration.ofDays(part.applyAsLong(2))
                .plusHours(part.applyAsLong(3))
                .plusMinutes(part.applyAsLong(4))
                .plusSeconds(part.applyAsLong(5));
    }

    Failure wrong(String expected) {
        // A list or an object may have a secure value in it.
        String found = node.isArray() ? "a list" : node.isObject() ? "an object" : node.toString();
        String shown = found.substring(0, Math.min(80, found.length()));
        return new WrongValue(
                path,
                isPresent()
                        ? " must be " + expected + ", not " + shown + "."
                        : " is missing. It must be " + expected + ".");
    }

    static final class WrongValue extends Failure {
        private final String path;

        private WrongValue(String path, String complaint) {
            super(path + complaint);
            this.path = path;
        }

        boolean isIn(String parent) {
            return path.startsWith(parent);
        }
    }
}
