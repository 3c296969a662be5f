package forager.ui.common;

import forager.importing.Importer;
import forager.ingest.Loader;
import forager.job.Work;
import forager.pack.Pack;
import forager.storage.BlobPath;
import forager.storage.StorageEntry;
import forager.warehouse.Session;
import forager.warehouse.Warehouse;
import forager.workbench.SavedConnection;
import forager.workbench.Settings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** One connection, and what its screens share. */
public final class Site {
    private static final int LONGEST_OPENING_MILLIS = 1200;

    private final Desk desk;
    private volatile Optional<SavedConnection> connection;
    private final Warehouse warehouse;
    private final CompletableFuture<Boolean> settled = new CompletableFuture<>();

    private final ObservableList<String> databases = FXCollections.observableArrayList();
    private final ReadOnlyIntegerWrapper revision = new ReadOnlyIntegerWrapper();
    private final Map<String, ReadOnlyStringWrapper> packDatabases = new HashMap<>();

    public Site(Desk desk, Optional<SavedConnection> connection) {
        this.desk = desk;
        this.connection = connection;
        this.warehouse = desk.workbench().warehouse(connection);
        if (connection.isPresent()) {
            settled.complete(true);
        } else {
            CompletableFuture.delayedExecutor(LONGEST_OPENING_MILLIS, TimeUnit.MILLISECONDS, desk.jobs()::publish)
                    .execute(() -> settled.complete(true));
        }
    }

    /**
     * Completed on the JavaFX thread once the first screen stands. Work that nobody is waiting for waits for it, because
     * DuckDB's start would hold up the first chart.
     */
    public CompletableFuture<Boolean> settled() {
        return settled;
    }

    public Desk desk() {
        return desk;
    }

    public Optional<SavedConnection> connection() {
        return connection;
    }

    /** Takes up an edit that changes only the connection's storage entry. Returns false for any other. */
    public boolean adopt(SavedConnection edited) {
        boolean same = connection
                .filter(old -> old.name().equals(edited.name()) && old.profile().equals(edited.profile()))
                .isPresent();
        if (same) {
            connection = Optional.of(edited);
        }
        return same;
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    public boolean isLocal() {
        return connection.isEmpty();
    }

    public String title() {
        return connection.map(SavedConnection::name).orElse("Local");
    }

    /** As last listed. */
    public ObservableList<String> databases() {
        return databases;
    }

    /** Goes up whenever a job has changed the warehouse's tables. */
    public ReadOnlyIntegerProperty revision() {
        return revision.getReadOnlyProperty();
    }

    public void tablesChanged() {
        revision.set(revision.get() + 1);
    }

    /** Where a pack's data was last loaded or explored. */
    public ReadOnlyStringProperty databaseOf(Pack pack) {
        return packDatabase(pack).getReadOnlyProperty();
    }

    /** Empty until the pack has been opened. */
    public Optional<String> databaseOf(String pack) {
        return Optional.ofNullable(packDatabases.get(pack)).map(ReadOnlyStringWrapper::get);
    }

    public Optional<String> rememberedDatabase(Pack pack) {
        return desk.settings().get().preference(key(pack));
    }

    /** Shows it, and remembers it for the next launch. */
    public void useDatabase(Pack pack, String database) {
        showDatabase(pack, database);
        desk.prefer(key(pack), database);
    }

    public void showDatabase(Pack pack, String database) {
        packDatabase(pack).set(database);
    }

    private ReadOnlyStringWrapper packDatabase(Pack pack) {
        return packDatabases.computeIfAbsent(
                pack.name(),
                name -> new ReadOnlyStringWrapper(rememberedDatabase(pack).orElse(pack.defaultDatabase())));
    }

    private String key(Pack pack) {
        return "database/" + warehouse.name() + "/" + pack.name();
    }

    /** The blobs behind a table's location, in whichever saved entry has that account. The connection's own comes first. */
    public Optional<Map.Entry<StorageEntry, BlobPath>> blobsAt(String location) {
        Settings settings = desk.settings().get();
        return Stream.concat(
                        connection.flatMap(saved -> settings.storageEntry(saved.storage())).stream(),
                        settings.storage().stream())
                .flatMap(entry -> entry.account().pathOf(location).map(path -> Map.entry(entry, path)).stream())
                .findFirst();
    }

    public Importer importer() {
        return desk.workbench().importer(connection);
    }

    public Loader loader() {
        return desk.workbench().loader(connection);
    }

    public <T> Work<T> inSession(Function<Session, T> work) {
        return progress -> {
            try (Session session = warehouse.open(progress)) {
                return work.apply(session);
            }
        };
    }
}
