package forager.warehouse;

import forager.script.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What Forager records on a table that it created. The record names its table, so a copy made from the table's DDL, or
 * the table under another name, is the user's own.
 *
 * @param sources where each partition came from, by its value; under {@link #WHOLE_TABLE} if there are none
 * @param withheld the columns that are never a model's features
 */
public record Mark(Role role, Map<String, String> sources, List<String> withheld) {
    private static final String WITHHELD = "forager.withheld";
    public static final String WHOLE_TABLE = "all";

    private static final String FORMAT = "1";
    private static final String SOURCE = "forager.source.";

    public enum Role {
        LOADED("loaded data"),
        SAMPLE("a sample"),
        IMPORTED("imported rows"),
        COPY("a copy"),
        OUTCOME("the outcome of steps or a script");

        private final String contents;

        Role(String contents) {
            this.contents = contents;
        }

        public String contents() {
            return contents;
        }
    }

    /** What stands on record while a partition is being switched to a source, so a crash never leaves a wrong one. */
    public static String switchingTo(String source) {
        return "switching to " + source;
    }

    public static String sourceKey(String partition) {
        return SOURCE + partition;
    }

    public static Optional<Mark> read(TableName table, Map<String, String> properties) {
        if (!table.toString().equalsIgnoreCase(properties.get("forager.table"))
                || !FORMAT.equals(properties.get("forager.format"))) {
            return Optional.empty();
        }
        Map<String, String> sources = new TreeMap<>();
        properties.forEach((key, value) -> {
            if (key.startsWith(SOURCE)) {
                sources.put(key.substring(SOURCE.length()), value);
            }
        });
        return Arrays.stream(Role.values())
                .filter(role -> role.name().equals(properties.get("forager.role")))
                .findFirst()
                .map(role -> new Mark(
                        role,
                        sources,
                        Stream.of(properties.getOrDefault(WITHHELD, "").split(",", -1))
                                .filter(name -> !name.isEmpty())
                                .toList()));
    }

    public Map<String, String> properties(TableName table) {
        Map<String, String> properties = new TreeMap<>();
        properties.put("forager.format", FORMAT);
        properties.put("forager.table", table.toString());
        properties.put("forager.role", role.name());
        if (!withheld.isEmpty()) {
            properties.put(WITHHELD, String.join(",", withheld));
        }
        sources.forEach((partition, source) -> properties.put(sourceKey(partition), source));
        return properties;
    }
}
