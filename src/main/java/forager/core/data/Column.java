package forager.core.data;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** @param type as its warehouse spells it, such as {@code decimal(10,2)} */
public record Column(String name, String type) {
    /** What a column's values are in Java. Anything that has no kind of its own is text. */
    public enum Kind {
        TEXT,
        BOOLEAN,
        INTEGER,
        FLOAT,
        DOUBLE,
        DECIMAL,
        DATE,
        TIMESTAMP,
        BINARY,
        /** An array, map or struct, as JSON text. */
        NESTED;

        private static final Pattern PRECISION = Pattern.compile("\\([\\d, ]+\\)$");
        private static final Pattern NESTING = Pattern.compile("(?s)(array|map|struct|uniontype)([<(].*)?|json|.*]");

        static Kind of(String type) {
            String name = PRECISION.matcher(type.toLowerCase(Locale.ROOT)).replaceFirst("");
            return switch (name) {
                case "boolean" -> BOOLEAN;
                case "tinyint", "smallint", "int", "integer", "bigint", "utinyint", "usmallint", "uinteger" -> INTEGER;
                case "float" -> FLOAT;
                case "double" -> DOUBLE;
                case "decimal", "hugeint", "uhugeint", "ubigint" -> DECIMAL;
                case "date" -> DATE;
                case "timestamp", "timestamp_s", "timestamp_ms", "timestamp_ns", "timestamp_ntz" -> TIMESTAMP;
                case "binary", "blob" -> BINARY;
                default -> NESTING.matcher(name).matches() ? NESTED : TEXT;
            };
        }

        public boolean isNumber() {
            return this == INTEGER || this == FLOAT || this == DOUBLE || this == DECIMAL;
        }

        public boolean isFloating() {
            return this == FLOAT || this == DOUBLE;
        }

        public boolean isTime() {
            return this == DATE || this == TIMESTAMP;
        }

        private static LocalDateTime infinity(String text) {
            return text.startsWith("-") ? LocalDateTime.MIN : LocalDateTime.MAX;
        }

        /** The opposite of {@link Row#text}. */
        public Object parse(String text) {
            return switch (this) {
                case TEXT, NESTED -> text;
                case BOOLEAN -> Boolean.valueOf(text);
                case INTEGER -> Long.valueOf(text);
                case FLOAT -> Float.valueOf(text);
                case DOUBLE -> Double.valueOf(text);
                case DECIMAL -> new BigDecimal(text);
                case DATE -> text.endsWith("infinity") ? infinity(text).toLocalDate() : LocalDate.parse(text);
                case TIMESTAMP ->
                    text.endsWith("infinity") ? infinity(text) : LocalDateTime.parse(text.replace(' ', 'T'));
                case BINARY -> Base64.getDecoder().decode(text);
            };
        }
    }

    public DataType dataType() {
        return DataType.parse(type);
    }

    public Kind kind() {
        return Kind.of(type);
    }

    /** By its name, in any letter case. */
    public static Optional<Column> find(List<Column> columns, String name) {
        return columns.stream()
                .filter(column -> column.name.equalsIgnoreCase(name))
                .findFirst();
    }

    /** Their names, for a message. */
    public static String listed(List<Column> columns) {
        return columns.stream().map(Column::name).collect(joining(", "));
    }

    /** Reads "name type, name type". */
    public static List<Column> listOf(String declarations) {
        return Stream.of(declarations.split(", ", -1))
                .map(each ->
                        new Column(each.substring(0, each.lastIndexOf(' ')), each.substring(each.lastIndexOf(' ') + 1)))
                .toList();
    }

    /** Keeps every column apart by numbering repeats: a, a_2. */
    public static List<Column> withDistinctNames(List<Column> columns) {
        Set<String> written = columns.stream().map(column -> lower(column.name)).collect(Collectors.toSet());
        Set<String> used = new HashSet<>();
        List<Column> distinct = new ArrayList<>();
        for (Column column : columns) {
            String name = column.name;
            for (int copy = 2; used.contains(lower(name)) || (copy > 2 && written.contains(lower(name))); copy++) {
                name = column.name + "_" + copy;
            }
            used.add(lower(name));
            distinct.add(new Column(name, column.type));
        }
        return distinct;
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
