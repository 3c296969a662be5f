package forager.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.home.StoredFormat;
import forager.store.Account;
import forager.store.StorageEntry;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that the user has set up. It holds no secret.
 *
 * @param preferences small choices, such as the theme
 */
public record Settings(List<SavedConnection> connections, List<StorageEntry> storage, Map<String, String> preferences) {
    static final StoredFormat<Settings> FORMAT =
            StoredFormat.first(Settings.class).then(Settings::addWriteDatabaseAndRegion);
    public static final String PACKS_FOLDER = "packsFolder";

    public static final Settings EMPTY = new Settings(List.of(), List.of(), Map.of());

    private static void addWriteDatabaseAndRegion(ObjectNode stored) {
        stored.path("connections")
                .forEach(connection -> connection.withObjectProperty("profile").put("writeDatabase", ""));
        stored.path("storage")
                .forEach(entry -> entry.withObjectProperty("account").put("region", ""));
    }

    public Optional<SavedConnection> connection(String name) {
        return connections.stream()
                .filter(connection -> connection.name().equals(name))
                .findFirst();
    }

    public Optional<StorageEntry> storageEntry(String name) {
        return storage.stream().filter(entry -> entry.name().equals(name)).findFirst();
    }

    public Optional<String> preference(String key) {
        return Optional.ofNullable(preferences.get(key));
    }

    public Settings withPreference(String key, String value) {
        Map<String, String> changed = new TreeMap<>(preferences);
        changed.put(key, value);
        return new Settings(connections, storage, changed);
    }

    public Settings with(SavedConnection connection) {
        return new Settings(plus(connections, connection, SavedConnection::name), storage, preferences);
    }

    public Settings with(StorageEntry entry) {
        return new Settings(connections, plus(storage, entry, StorageEntry::name), preferences);
    }

    Settings withoutConnection(String name) {
        return new Settings(minus(connections, name, SavedConnection::name), storage, preferences);
    }

    Settings withoutStorage(String name) {
        return new Settings(connections, minus(storage, name, StorageEntry::name), preferences);
    }

    /** Points the connections that use one storage entry at another; at none, for an empty name. */
    Settings withStorageRenamed(String from, String to) {
        List<SavedConnection> changed = new ArrayList<>(connections);
        changed.replaceAll(
                each -> each.storage().equals(from) ? new SavedConnection(each.name(), each.profile(), to) : each);
        return new Settings(changed, storage, preferences);
    }

    Set<String> secretKeys() {
        return Stream.concat(
                        connections.stream()
                                .flatMap(connection -> Stream.of(connection.secretKey(), connection.trustStoreKey())),
                        storage.stream().map(Settings::secretKey))
                .collect(Collectors.toSet());
    }

    /** A key is the account's, but a SAS is often for one container or directory, and an S3 endpoint has many keys. */
    static String secretKey(StorageEntry entry) {
        Account account = entry.account();
        return "storage " + account.signIn() + " " + account.endpoint()
                + switch (account.signIn()) {
                    case SAS -> "/" + entry.container();
                    case DIRECTORY_SAS -> "/" + entry.root();
                    case S3_KEY -> " " + account.name();
                    default -> "";
                };
    }

    private static <T> List<T> minus(List<T> all, String removed, Function<T, String> name) {
        return all.stream().filter(each -> !name.apply(each).equals(removed)).toList();
    }

    private static <T> List<T> plus(List<T> all, T added, Function<T, String> name) {
        return Stream.concat(minus(all, name.apply(added), name).stream(), Stream.of(added))
                .sorted(Comparator.comparing(name, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }
}
