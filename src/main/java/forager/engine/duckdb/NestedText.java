package forager.engine.duckdb;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.NestedJson;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.function.IntConsumer;

/**
 * Turns DuckDB's text of a nested value, such as {@code {'a': [x, 'y, z']}}, into JSON. The driver's objects would do too,
 * but their timestamps pass through the client's time zone.
 */
final class NestedText {
    private final String text;
    private final StringBuilder json = new StringBuilder();
    private int at;

    private NestedText(String text) {
        this.text = text;
    }

    static String toJson(String text, DataType type) {
        if (type instanceof DataType.Scalar) {
            return NestedJson.repair(text);
        }
        NestedText reader = new NestedText(text);
        reader.value(type, ",");
        return reader.json.toString();
    }

    private void value(DataType type, String ends) {
        if (text.startsWith("NULL", at) && (at + 4 == text.length() || ends.indexOf(text.charAt(at + 4)) >= 0)) {
            at += 4;
            json.append("null");
        } else if (type instanceof DataType.ListOf list) {
            elements("[]", index -> value(list.element(), ",]"));
        } else if (type instanceof DataType.MapOf map) {
            elements("{}", index -> {
                json.append(NestedJson.string(spelled(scalar("="), map.key()))).append(':');
                at++;
                value(map.value(), ",}");
            });
        } else if (type instanceof DataType.StructOf struct) {
            struct(struct);
        } else if (type instanceof DataType.Scalar scalar) {
            String value = spelled(scalar(ends), scalar);
            boolean bare =
                    (scalar.kind().isNumber() || scalar.kind() == Column.Kind.BOOLEAN) && NestedJson.isLiteral(value);
            boolean nested = scalar.kind() == Column.Kind.NESTED;
            json.append(bare ? value : nested ? NestedJson.repair(value) : NestedJson.string(value));
        }
    }

    /** DuckDB writes a blob with escapes such as \xFF. It becomes Base64, as any binary value does. */
    private static String spelled(String value, DataType type) {
        if (!(type instanceof DataType.Scalar scalar) || scalar.kind() != Column.Kind.BINARY) {
            return value;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int i = 0; i < value.length(); ) {
            boolean escaped = value.charAt(i) == '\\';
            bytes.write(escaped ? Integer.parseInt(value, i + 2, i + 4, 16) : value.charAt(i));
            i += escaped ? 4 : 1;
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    private void struct(DataType.StructOf struct) {
        boolean named = text.charAt(at) == '{';
        elements("{}", index -> {
            DataType.Field field = struct.fields().get(index);
            if (named) {
                scalar(":");
                at += 2;
            }
            json.append(NestedJson.string(field.name())).append(':');
            value(field.type(), named ? ",}" : ",)");
        });
    }

    private void elements(String brackets, IntConsumer element) {
        json.append(brackets.charAt(0));
        at++;
        for (int index = 0; "]})".indexOf(text.charAt(at)) < 0; index++) {
            json.append(index > 0 ? "," : "");
            element.accept(index);
            at += text.startsWith(", ", at) ? 2 : text.startsWith(",", at) ? 1 : 0;
        }
        at++;
        json.append(brackets.charAt(1));
    }

    /** DuckDB quotes whatever could be mistaken, but for JSON and for nested keys, whose brackets and quotes balance. */
    private String scalar(String ends) {
        if (text.charAt(at) == '\'') {
            return quoted();
        }
        int start = at;
        for (int depth = 0; depth > 0 || ends.indexOf(text.charAt(at)) < 0; ) {
            char character = text.charAt(at);
            if (character == '"' || character == '\'') {
                quoted();
            } else {
                depth += "[{(".indexOf(character) >= 0 ? 1 : "]})".indexOf(character) >= 0 ? -1 : 0;
                at++;
            }
        }
        return text.substring(start, at);
    }

    private String quoted() {
        char quote = text.charAt(at++);
        StringBuilder value = new StringBuilder();
        for (; text.charAt(at) != quote; at++) {
            at += text.charAt(at) == '\\' ? 1 : 0;
            value.append(text.charAt(at));
        }
        at++;
        return value.toString();
    }
}
