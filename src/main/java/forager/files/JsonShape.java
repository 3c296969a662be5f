package forager.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.core.data.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Turns what DuckDB's json_group_structure says of nested values into a type that both warehouses have. */
final class JsonShape {
    private static final int MAX_FIELDS = 200;
    private static final int MAX_DEPTH = 20;

    private JsonShape() {}

    /** Empty for what is not nested, and for what no such type would hold. */
    static Optional<DataType> typeOf(String structure) {
        try {
            JsonNode shape = new ObjectMapper().readTree(structure);
            return shape.isContainerNode() ? type(shape, 0) : Optional.empty();
        } catch (JsonProcessingException tooDeep) {
            return Optional.empty();
        }
    }

    private static Optional<DataType> type(JsonNode shape, int depth) {
        if (depth > MAX_DEPTH || shape.size() > MAX_FIELDS || (shape.isContainerNode() && shape.isEmpty())) {
            return Optional.empty();
        }
        if (shape.isArray()) {
            return type(shape.get(0), depth + 1).map(DataType.ListOf::new);
        }
        if (shape.isObject()) {
            List<DataType.Field> fields = new ArrayList<>();
            // Neither warehouse tells a struct's fields apart by letter case.
            Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            for (Map.Entry<String, JsonNode> field : shape.properties()) {
                type(field.getValue(), depth + 1)
                        .ifPresent(type -> fields.add(new DataType.Field(field.getKey(), type)));
                names.add(field.getKey());
            }
            DataType struct = new DataType.StructOf(fields);
            boolean fits = fields.size() == shape.size() && names.size() == shape.size() && struct.fitsHive();
            return fits ? Optional.of(struct) : Optional.empty();
        }
        return switch (shape.asText()) {
            case "UBIGINT", "BIGINT", "HUGEINT" -> Optional.of(new DataType.Scalar("bigint"));
            case "DOUBLE", "BOOLEAN" -> Optional.of(new DataType.Scalar(shape.asText()));
            case "VARCHAR", "NULL" -> Optional.of(DataType.Scalar.STRING);
            default -> Optional.empty();
        };
    }
}
