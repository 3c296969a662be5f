package forager.ui.common;

import forager.app.SavedConnection;
import forager.app.Settings;
import forager.core.job.Work;
import forager.engine.Session;
import forager.engine.Warehouse;
import forager.feature.importing.Importer;
import forager.feature.load.Loader;
import forager.feature.pack.Pack;
import forager.store.BlobPath;
import forager.store.StorageEntry;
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
public final class ConnectionContext {
    private static final int LONGEST_OPENING_MILLIS = 1200;

    private final AppContext app;
    private volatile Optional<SavedConnection> connection;
    private final Warehouse warehouse;
    private final CompletableFuture<Boolean> settled = new CompletableFuture<>();

    private final ObservableList<String> databases = FXCollections.observableArrayList();
    private final ReadOnlyIntegerWrapper revision = new ReadOnlyIntegerWrapper();
    private final Map<String, ReadOnlyStringWrapper> packDatabases = new HashMap<>();

    public ConnectionContext(AppContext app, Optional<SavedConnection> connection) {
        this.app = app;
        this.connection = connection;
        this.warehouse = app.workbench().warehouse(connection);
        if (connection.isPresent()) {
            settled.complete(true);
        } else {
            CompletableFuture.delayedExecutor(LONGEST_OPENING_MILLIS, TimeUnit.MILLISECONDS, app.jobs()::publish)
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

    public AppContext app() {
        return app;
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
        return app.settings().get().preference(key(pack));
    }

    /** Shows it, and remembers it for the next launch. */
    public void useDatabase(Pack pack, String database) {
        showDatabase(pack, database);
        app.prefer(key(pack), database);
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
        Settings settings = app.settings().get();
        return Stream.concat(
                        connection.flatMap(saved -> settings.storageEntry(saved.storage())).stream(),
                        settings.storage().stream())
                .flatMap(entry -> entry.account().pathOf(location).map(path -> Map.entry(entry, path)).stream())
                .findFirst();
    }

    public Importer importer() {
        return app.workbench().importer(connection);
    }

    public Loader loader() {
        return app.workbench().loader(connection);
    }

    public <T> Work<T> inSession(Function<Session, T> work) {
        return progress -> {
            try (Session session = warehouse.open(progress)) {
                return work.apply(session);
            }
        };
    }
}
