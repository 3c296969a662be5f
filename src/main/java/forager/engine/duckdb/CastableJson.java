package forager.engine.duckdb;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.NestedJson;
import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Rewrites a nested value's JSON so that DuckDB's cast loses nothing. That reads JSON's numbers as doubles but a string's digits
 * exactly, takes a blob in its own escapes, and knows no unions.
 */
final class CastableJson {
    private static final HexFormat BLOB = HexFormat.of().withPrefix("\\x");

    private final String source;
    private final JsonParser parser;
    private final Consumer<String> times;
    private final StringBuilder json = new StringBuilder();

    private CastableJson(String source, JsonParser parser, Consumer<String> times) {
        this.source = source;
        this.parser = parser;
        this.times = times;
    }

    static boolean isNeededFor(DataType type) {
        return Stream.of(Column.Kind.DECIMAL, Column.Kind.BINARY, Column.Kind.TIMESTAMP)
                        .anyMatch(type::has)
                || type.hasUnion();
    }

    /** @param times is shown every timestamp in the value */
    static String of(String source, DataType type, Consumer<String> times) throws IOException {
        try (JsonParser parser = NestedJson.parser(source)) {
            CastableJson rewriter = new CastableJson(source, parser, times);
            parser.nextToken();
            rewriter.value(type);
            return rewriter.json.toString();
        }
    }

    private void value(DataType type) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            json.append("null");
        } else if (type instanceof DataType.Scalar scalar && scalar.kind() != Column.Kind.NESTED) {
            json.append(string(parser.getText(), scalar));
        } else if (type instanceof DataType.ListOf list && token == JsonToken.START_ARRAY) {
            json.append('[');
            for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
                json.append(i > 0 ? "," : "");
                value(list.element());
            }
            json.append(']');
        } else if (type instanceof DataType.Scalar || token != JsonToken.START_OBJECT) {
            int start = (int) parser.currentTokenLocation().getCharOffset();
            parser.skipChildren().finishToken();
            json.append(source, start, (int) parser.currentLocation().getCharOffset());
        } else {
            json.append('{');
            for (int i = 0; parser.nextToken() != JsonToken.END_OBJECT; i++) {
                json.append(i > 0 ? "," : "");
                entry(type, i);
            }
            json.append('}');
        }
    }

    private void entry(DataType type, int index) throws IOException {
        String key = parser.getText();
        parser.nextToken();
        if (type instanceof DataType.MapOf map) {
            json.append(string(key, map.key())).append(':');
            value(map.value());
        } else if (type instanceof DataType.StructOf struct) {
            field(struct.fields().get(index));
        } else {
            List<DataType.Field> fields = ((DataType.UnionOf) type).asStruct().fields();
            int tag = Integer.parseInt(key);
            json.append(NestedJson.string(fields.get(0).name())).append(':').append(tag);
            for (int i = 1; i < fields.size(); i++) {
                json.append(',');
                if (i == tag + 1) {
                    field(fields.get(i));
                } else {
                    json.append(NestedJson.string(fields.get(i).name())).append(":null");
                }
            }
        }
    }

    private void field(DataType.Field field) throws IOException {
        json.append(NestedJson.string(field.name())).append(':');
        value(field.type());
    }

    private String string(String text, DataType type) {
        Column.Kind kind = type instanceof DataType.Scalar scalar ? scalar.kind() : Column.Kind.NESTED;
        if (kind == Column.Kind.TIMESTAMP) {
            times.accept(text);
        }
        return NestedJson.string(
                kind == Column.Kind.BINARY ? BLOB.formatHex(Base64.getDecoder().decode(text)) : text);
    }
}
