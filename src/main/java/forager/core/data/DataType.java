package forager.core.data;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A column's type taken apart, so that a dialect can spell it. */
public sealed interface DataType {

    /** Takes Hive's spelling or DuckDB's. */
    static DataType parse(String spelling) {
        return new TypeParser(spelling).whole();
    }

    /** As Forager spells types, which is as Hive does. A type that the engines do not share becomes text. */
    String canonical();

    /** The same shape with other types at its ends. */
    DataType withScalars(UnaryOperator<Scalar> change);

    /** This type and all the types inside it. */
    default Stream<DataType> parts() {
        return Stream.of(this);
    }

    /** Whether it is a nested type with binary somewhere inside. */
    default boolean hasBinaryInside() {
        return !(this instanceof Scalar) && has(Column.Kind.BINARY);
    }

    default boolean hasUnion() {
        return parts().anyMatch(UnionOf.class::isInstance);
    }

    /** Hive takes only plain names for a struct's fields, and no nested value as a map's key. */
    default boolean fitsHive() {
        return parts().noneMatch(part -> (part instanceof MapOf map && !(map.key() instanceof Scalar))
                || (part instanceof StructOf struct
                        && struct.fields().stream()
                                .anyMatch(field -> !field.name().matches("\\w+"))));
    }

    default boolean has(Column.Kind kind) {
        return parts().anyMatch(part -> part instanceof Scalar scalar && scalar.kind() == kind);
    }

    record Scalar(String spelling) implements DataType {
        public static final Scalar STRING = new Scalar("string");

        public Column.Kind kind() {
            return Column.Kind.of(spelling);
        }

        @Override
        public String canonical() {
            String lower = spelling.toLowerCase(Locale.ROOT);
            return switch (kind()) {
                // Hive does not say what is inside a result's nested values.
                case TEXT, NESTED -> "string";
                case DECIMAL -> lower.contains("(") ? lower.replace(" ", "") : "decimal(38,0)";
                case INTEGER ->
                    switch (lower) {
                        case "tinyint", "smallint" -> lower;
                        case "int", "integer", "utinyint", "usmallint" -> "int";
                        default -> "bigint";
                    };
                case BINARY, BOOLEAN, FLOAT, DOUBLE, DATE, TIMESTAMP ->
                    kind().name().toLowerCase(Locale.ROOT);
            };
        }

        @Override
        public DataType withScalars(UnaryOperator<Scalar> change) {
            return change.apply(this);
        }
    }

    record ListOf(DataType element) implements DataType {
        @Override
        public String canonical() {
            return "array<" + element.canonical() + ">";
        }

        @Override
        public DataType withScalars(UnaryOperator<Scalar> change) {
            return new ListOf(element.withScalars(change));
        }

        @Override
        public Stream<DataType> parts() {
            return Stream.concat(Stream.of(this), element.parts());
        }
    }

    record MapOf(DataType key, DataType value) implements DataType {
        @Override
        public String canonical() {
            return "map<" + key.canonical() + "," + value.canonical() + ">";
        }

        @Override
        public DataType withScalars(UnaryOperator<Scalar> change) {
            return new MapOf(key.withScalars(change), value.withScalars(change));
        }

        @Override
        public Stream<DataType> parts() {
            return Stream.concat(Stream.of(this), Stream.concat(key.parts(), value.parts()));
        }
    }

    /** Hive's uniontype. Its JSON is an object whose one key is the member's number. */
    record UnionOf(List<DataType> members) implements DataType {
        @Override
        public String canonical() {
            return members.stream().map(DataType::canonical).collect(joining(",", "uniontype<", ">"));
        }

        /** For Parquet, which has no unions: the member's number as {@code tag}, then {@code field0} and so on. */
        public StructOf asStruct() {
            List<Field> fields = new ArrayList<>(List.of(new Field("tag", new Scalar("tinyint"))));
            for (int i = 0; i < members.size(); i++) {
                fields.add(new Field("field" + i, members.get(i)));
            }
            return new StructOf(fields);
        }

        @Override
        public DataType withScalars(UnaryOperator<Scalar> change) {
            return new UnionOf(
                    members.stream().map(member -> member.withScalars(change)).toList());
        }

        @Override
        public Stream<DataType> parts() {
            return Stream.concat(Stream.of(this), members.stream().flatMap(DataType::parts));
        }
    }

    record Field(String name, DataType type) {}

    record StructOf(List<Field> fields) implements DataType {
        @Override
        public String canonical() {
            return fields.stream()
                    .map(field -> "`" + field.name().replace("`", "``") + "`:"
                            + field.type().canonical())
                    .collect(joining(",", "struct<", ">"));
        }

        @Override
        public DataType withScalars(UnaryOperator<Scalar> change) {
            return new StructOf(fields.stream()
                    .map(field -> new Field(field.name(), field.type().withScalars(change)))
                    .toList());
        }

        @Override
        public Stream<DataType> parts() {
            return Stream.concat(
                    Stream.of(this),
                    fields.stream().flatMap(field -> field.type().parts()));
        }
    }
}
