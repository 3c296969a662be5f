package forager.core.home;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.job.Failure;
import java.util.List;
import java.util.stream.Stream;

/**
 * One kind of stored JSON: the record that holds it, and a migration from each earlier format. Format 1 is that of release
 * 0.1.0. To change what the record stores, add a migration with {@link #then}, which makes the next format.
 *
 * @param migrations the first turns format 1 into format 2, and so on
 */
public record StoredFormat<T>(Class<T> type, List<Migration> migrations) {
    private static final String VERSION = "format";
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    /** Edits a record's JSON in place. It names fields as text, so that it outlives any renaming in the code. */
    @FunctionalInterface
    public interface Migration {
        void apply(ObjectNode stored);
    }

    public static <T> StoredFormat<T> first(Class<T> type) {
        return new StoredFormat<>(type, List.of());
    }

    public StoredFormat<T> then(Migration migration) {
        return new StoredFormat<>(
                type, Stream.concat(migrations.stream(), Stream.of(migration)).toList());
    }

    public int version() {
        return migrations.size() + 1;
    }

    /** The format that a record was stored in. */
    public static int versionOf(JsonNode stored) {
        return Math.max(1, stored.path(VERSION).asInt());
    }

    public ObjectNode write(T value) {
        ObjectNode stored = JSON.createObjectNode().put(VERSION, version());
        stored.setAll(JSON.<ObjectNode>valueToTree(value));
        return stored;
    }

    /**
     * @param file what to call it, should it be of a later format
     * @throws JacksonException if it is damaged
     */
    public T read(ObjectNode stored, Object file) throws JacksonException {
        int found = versionOf(stored);
        if (found > version()) {
            throw new Failure(file + " was written by a newer Forager. Upgrade to use it.");
        }
        ObjectNode fields = stored.deepCopy();
        fields.remove(VERSION);
        migrations.subList(found - 1, migrations.size()).forEach(migration -> migration.apply(fields));
        return JSON.treeToValue(fields, type);
    }
}
