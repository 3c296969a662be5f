package forager.warehouse;

import static java.util.stream.Collectors.joining;

import forager.script.Dialect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** @param type as its warehouse spells it, such as {@code decimal(10,2)} */
public record Column(String name, String type) {
    /** What a column's values are in Java. Anything that has no kind of its own, nested values included, is text. */
    public enum Kind {
        TEXT,
        BOOLEAN,
        INTEGER,
        FLOAT,
        DOUBLE,
        DECIMAL,
        DATE,
        TIMESTAMP,
        BINARY;

        public boolean isNumber() {
            return this == INTEGER || this == FLOAT || this == DOUBLE || this == DECIMAL;
        }
    }

    public Kind kind() {
        return switch (type.toLowerCase(Locale.ROOT).replaceFirst("\\([\\d, ]+\\)$", "")) {
            case "boolean" -> Kind.BOOLEAN;
            case "tinyint", "smallint", "int", "integer", "bigint", "utinyint", "usmallint", "uinteger" -> Kind.INTEGER;
            case "float" -> Kind.FLOAT;
            case "double" -> Kind.DOUBLE;
            case "decimal", "hugeint", "uhugeint", "ubigint" -> Kind.DECIMAL;
            case "date" -> Kind.DATE;
            case "timestamp", "timestamp_s", "timestamp_ms", "timestamp_ns" -> Kind.TIMESTAMP;
            case "binary", "blob" -> Kind.BINARY;
            default -> Kind.TEXT;
        };
    }

    public static String declarationsOnHive(List<Column> columns) {
        return columns.stream()
                .map(column -> Dialect.HIVE.name(column.name) + " " + column.type)
                .collect(joining(", ", "(", ")"));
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
