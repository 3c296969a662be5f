package forager.engine;

import forager.core.sql.TableName;
import forager.tables.GeneratedData;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Forager records on a table that it created. The record names its table, so a copy made from the table's DDL, or
 * the table under another name, is the user's own.
 *
 * @param sources by {@link Partition#key}; under {@link #WHOLE_TABLE} for a table that is written whole
 * @param withheld the columns that are never a model's features
 */
public record TableOwnership(Role role, Map<String, Provenance> sources, List<String> withheld, Data data) {
    public static final String WHOLE_TABLE = "all";

    /** Of the properties' names. Each source has a version of its own, since a load rewrites only some. */
    private static final String FORMAT = "1";

    public static final String TABLE = "forager.table";

    /** True while a table is being filled under its own name, which only a catalog without renames needs. */
    public static final String UNFINISHED = "forager.unfinished";

    private static final String SOURCE = "forager.source.";
    private static final String WITHHELD = "forager.withheld";
    private static final String DATA = "forager.data";

    /** The names are stored. */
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

    /** Ask {@link GeneratedData}, which also settles it for the tables of release 0.1.0. The names are stored. */
    public enum Data {
        REAL,
        GENERATED,
        UNRECORDED
    }

    public static TableOwnership ofWholeTable(Role role, Provenance source, List<String> withheld, Data data) {
        return new TableOwnership(role, Map.of(WHOLE_TABLE, source), withheld, data);
    }

    /** The record of a whole table, once it is known what was written. */
    public TableOwnership written(TableContents contents) {
        return ofWholeTable(role, whole().written(contents), withheld, data);
    }

    public Provenance source(String partition) {
        return sources.getOrDefault(partition, Provenance.UNKNOWN);
    }

    public Provenance whole() {
        return source(WHOLE_TABLE);
    }

    /** Whether a table's property is part of this record. */
    public static boolean isRecordedIn(String property) {
        return property.startsWith(SOURCE)
                || Set.of("forager.format", TABLE, "forager.role", DATA, WITHHELD)
                        .contains(property);
    }

    public static String sourceKey(String partition) {
        return SOURCE + partition;
    }

    public static Optional<TableOwnership> read(TableName table, Map<String, String> properties) {
        Optional<Role> role = named(Role.values(), properties.get("forager.role"));
        if (role.isEmpty()
                || !table.toString().equalsIgnoreCase(properties.get(TABLE))
                || !FORMAT.equals(properties.get("forager.format"))) {
            return Optional.empty();
        }
        Map<String, Provenance> sources = new TreeMap<>();
        properties.forEach((key, value) -> {
            if (key.startsWith(SOURCE)) {
                sources.put(key.substring(SOURCE.length()), Provenance.decode(value, role.get()));
            }
        });
        if (Boolean.parseBoolean(properties.get(UNFINISHED))) {
            sources.put(WHOLE_TABLE, Provenance.switchingTo(Origin.UNKNOWN));
        }
        List<String> withheld = Stream.of(properties.getOrDefault(WITHHELD, "").split(",", -1))
                .filter(name -> !name.isEmpty())
                .toList();
        return Optional.of(new TableOwnership(
                role.get(),
                sources,
                withheld,
                named(Data.values(), properties.get(DATA)).orElse(Data.UNRECORDED)));
    }

    private static <E extends Enum<E>> Optional<E> named(E[] constants, @Nullable String name) {
        return Arrays.stream(constants)
                .filter(constant -> constant.name().equals(name))
                .findFirst();
    }

    public Map<String, String> properties(TableName table) {
        Map<String, String> properties = new TreeMap<>();
        properties.put("forager.format", FORMAT);
        properties.put(TABLE, table.toString());
        properties.put("forager.role", role.name());
        properties.put(DATA, data.name());
        if (!withheld.isEmpty()) {
            properties.put(WITHHELD, String.join(",", withheld));
        }
        sources.forEach((partition, source) -> properties.put(sourceKey(partition), source.encode()));
        return properties;
    }
}
