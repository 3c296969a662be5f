package forager.feature.transform;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.NestedJson;
import forager.core.data.Row;
import forager.engine.JsonPieces;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/**
 * The line that a script gets for a row, made in two ways that must agree: by Hive, and here. Hive itself would let a tab
 * or a line break in a text split the row, and its own escaping makes NULL look like text, so Forager escapes text first.
 */
final class TransformRowEncoder {
    /** The layout of lines that the script can take as they are. */
    static final String READY = "r";

    private static final List<List<String>> ESCAPES =
            List.of(List.of("\\", "\\\\"), List.of("\t", "\\t"), List.of("\n", "\\n"), List.of("\r", "\\r"));
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    private final List<DataType> types;
    private final List<Column.Kind> kinds;

    TransformRowEncoder(List<Column> columns) {
        this.types = columns.stream().map(Column::dataType).toList();
        this.kinds = columns.stream().map(Column::kind).toList();
    }

    /** Tells runner.py what it has to do to each of Hive's fields: nothing, quote its keys, or also join its pieces. */
    static String layoutOnHive(List<Column> columns) {
        boolean inPieces = columns.stream().anyMatch(JsonPieces::areNeededFor);
        return columns.stream()
                .map(column -> inPieces && JsonPieces.isSpelled(column.dataType())
                        ? "p"
                        : column.kind() == Column.Kind.NESTED ? "j" : READY)
                .collect(joining());
    }

    /** What goes into TRANSFORM for a value. */
    static String onHive(String value, Column.Kind kind) {
        if (kind == Column.Kind.BINARY) {
            return JsonPieces.base64(value);
        }
        String escaped = value;
        for (List<String> escape : kind == Column.Kind.TEXT ? ESCAPES : List.<List<String>>of()) {
            escaped = "replace(" + escaped + ", " + HIVE.quoteLiteral(escape.get(0)) + ", "
                    + HIVE.quoteLiteral(escape.get(1)) + ")";
        }
        return escaped;
    }

    String line(Row row) throws IOException {
        StringJoiner line = new StringJoiner("\t");
        for (int i = 0; i < types.size(); i++) {
            line.add(row.get(i) == null ? PythonRunner.NULL : field(row, i));
        }
        return line.toString();
    }

    private String field(Row row, int column) throws IOException {
        return switch (kinds.get(column)) {
            case TEXT -> escaped(row.text(column));
            case FLOAT, DOUBLE -> String.valueOf(row.get(column));
            case NESTED -> json(JSON.readTree(NestedJson.parser(row.text(column))), types.get(column));
            default -> row.text(column);
        };
    }

    private static String escaped(String text) {
        String escaped = text;
        for (List<String> escape : ESCAPES) {
            escaped = escaped.replace(escape.get(0), escape.get(1));
        }
        return escaped;
    }

    /** With Hive's spelling of numbers, and no quotes around NaN, as Python reads it. */
    private static String json(JsonNode value, DataType type) {
        if (value.isNull() || value.isMissingNode()) {
            return "null";
        }
        if (type instanceof DataType.ListOf list) {
            return StreamSupport.stream(value.spliterator(), false)
                    .map(element -> json(element, list.element()))
                    .collect(joining(",", "[", "]"));
        }
        if (type instanceof DataType.MapOf map) {
            return value.properties().stream()
                    .map(entry -> key(entry.getKey(), map.key()) + ":" + json(entry.getValue(), map.value()))
                    .collect(joining(",", "{", "}"));
        }
        if (type instanceof DataType.UnionOf union) {
            String tag = value.fieldNames().next();
            return "{" + string(tag) + ":"
                    + json(value.get(tag), union.members().get(Integer.parseInt(tag))) + "}";
        }
        if (type instanceof DataType.StructOf struct) {
            Map<String, JsonNode> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            value.properties().forEach(field -> fields.put(field.getKey(), field.getValue()));
            return struct.fields().stream()
                    .map(field -> string(field.name().toLowerCase(Locale.ROOT)) + ":"
                            + json(fields.getOrDefault(field.name(), NullNode.getInstance()), field.type()))
                    .collect(joining(",", "{", "}"));
        }
        String text = value.asText();
        return switch (((DataType.Scalar) type).kind()) {
            case INTEGER, BOOLEAN -> text;
            case FLOAT -> Float.valueOf(javaNumber(text)).toString();
            case DOUBLE -> Double.valueOf(javaNumber(text)).toString();
            case DECIMAL -> new BigDecimal(text).stripTrailingZeros().toPlainString();
            case NESTED -> value.toString();
            default -> string(text);
        };
    }

    private static String key(String text, DataType type) {
        String json = type instanceof DataType.Scalar ? json(new TextNode(text), type) : text;
        return type instanceof DataType.Scalar && json.startsWith("\"") ? json : string(json);
    }

    private static String javaNumber(String text) {
        return text.replaceFirst("-?nan", "NaN").replaceFirst("inf$", "Infinity");
    }

    private static String string(String text) {
        return Pattern.compile("\\\\(u....|.)")
                .matcher(NestedJson.string(text))
                .replaceAll(escape -> Matcher.quoteReplacement(escape.group().toLowerCase(Locale.ROOT)));
    }
}
