package forager.engine.spark;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.NestedJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Spark writes a time inside JSON with a fixed number of digits, and the other warehouses with as few as it needs. */
final class SparkJson {
    private SparkJson() {}

    static String withShortTimes(String json, DataType type) throws IOException {
        StringBuilder shortened = new StringBuilder();
        List<Integer> ends = new ArrayList<>();
        try (JsonParser parser = NestedJson.parser(json)) {
            parser.nextToken();
            findTimes(parser, type, ends);
        }
        int from = 0;
        for (int end : ends) {
            shortened
                    .append(json, from, end - 7)
                    .append(json.substring(end - 7, end).replaceFirst("\\.?0*$", ""));
            from = end;
        }
        return shortened.append(json, from, json.length()).toString();
    }

    /** Notes where each time's closing quote is, in the value that the parser is at. */
    private static void findTimes(JsonParser parser, DataType type, List<Integer> ends) throws IOException {
        if (parser.currentToken() == JsonToken.VALUE_STRING && type.has(Column.Kind.TIMESTAMP)) {
            ends.add((int) parser.currentTokenLocation().getCharOffset() + 1 + parser.getTextLength());
        } else if (parser.currentToken().isStructStart()) {
            for (int i = 0; !parser.nextValue().isStructEnd(); i++) {
                DataType inner = type instanceof DataType.ListOf list
                        ? list.element()
                        : type instanceof DataType.MapOf map
                                ? map.value()
                                : type instanceof DataType.StructOf struct
                                        ? struct.fields().get(i).type()
                                        : DataType.Scalar.STRING;
                findTimes(parser, inner, ends);
            }
        }
    }
}
