package forager.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.core.data.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Turns what DuckDB's json_group_structure says of nested values into a type that both warehouses have. */
final class JsonShape {
    private static final int MOST_FIELDS = 200;
    private static final int DEEPEST = 20;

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
        if (depth > DEEPEST || shape.size() > MOST_FIELDS || (shape.isContainerNode() && shape.isEmpty())) {
            return Optional.empty();
        }
        if (shape.isArray()) {
            return type(shape.get(0), depth + 1).map(DataType.ListOf::new);
        }
        if (shape.isObject()) {
            List<DataType.Field> fields = shape.properties().stream()
                    .flatMap(field ->
                            type(field.getValue(), depth + 1)
                                    .map(type -> new DataType.Field(field.getKey(), type))
                                    .stream())
                    .toList();
            return Optional.<DataType>of(new DataType.StructOf(fields))
                    .filter(struct -> fields.size() == shape.size() && hasPlainNames(struct));
        }
        return switch (shape.asText()) {
            case "UBIGINT", "BIGINT", "HUGEINT" -> Optional.of(new DataType.Scalar("bigint"));
            case "DOUBLE", "BOOLEAN" -> Optional.of(new DataType.Scalar(shape.asText()));
            case "VARCHAR", "NULL" -> Optional.of(DataType.Scalar.STRING);
            default -> Optional.empty();
        };
    }

    /** Hive takes no other names for a struct's fields, and neither warehouse tells them apart by letter case. */
    private static boolean hasPlainNames(DataType type) {
        return type.parts()
                .allMatch(part -> !(part instanceof DataType.StructOf struct)
                        || struct.fields().stream()
                                        .map(field -> field.name().toLowerCase(Locale.ROOT))
                                        .filter(name -> name.matches("\\w+"))
                                        .distinct()
                                        .count()
                                == struct.fields().size());
    }
}
