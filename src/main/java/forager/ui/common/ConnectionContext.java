package forager.ui.common;

import forager.app.SavedConnection;
import forager.core.job.Work;
import forager.engine.Capability;
import forager.engine.Session;
import forager.engine.Warehouse;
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

    private final ObservableSettings settings;
    private volatile Optional<SavedConnection> saved;
    private final Warehouse warehouse;
    private final CompletableFuture<Boolean> settled = new CompletableFuture<>();

    private final ObservableList<String> databases = FXCollections.observableArrayList();
    private final ReadOnlyIntegerWrapper revision = new ReadOnlyIntegerWrapper();
    private final Map<String, ReadOnlyStringWrapper> packDatabases = new HashMap<>();

    /** @param saved empty for Local */
    public ConnectionContext(
            Scope scope, ObservableSettings settings, Optional<SavedConnection> saved, Warehouse warehouse) {
        this.settings = settings;
        this.saved = saved;
        this.warehouse = warehouse;
        scope.watchConnection(() -> warehouse.health() == Warehouse.Health.CONNECTED);
        // Only a warehouse that is scanned without asking has work to hold back.
        if (can(Capability.CHEAP_SCANS)) {
            CompletableFuture.delayedExecutor(LONGEST_OPENING_MILLIS, TimeUnit.MILLISECONDS, scope::publish)
                    .execute(this::markSettled);
        } else {
            markSettled();
        }
    }

    /** Holds back work until the first screen is drawn, because starting DuckDB would delay the first chart. */
    public void whenSettled(Runnable work) {
        var unused = settled.thenRun(work);
    }

    public void markSettled() {
        settled.complete(true);
    }

    public Optional<SavedConnection> saved() {
        return saved;
    }

    /** Accepts an edit that changes only the connection's storage entry. Returns false for any other. */
    public boolean adopt(SavedConnection edited) {
        boolean same = saved.isPresent()
                && saved.get().name().equals(edited.name())
                && saved.get().profile().equals(edited.profile());
        if (same) {
            saved = Optional.of(edited);
        }
        return same;
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    public boolean can(Capability capability) {
        return warehouse.can(capability);
    }

    /** Its state and its SQL, in a few words. */
    public String describeHealth() {
        String state = switch (warehouse.health()) {
            case CONNECTED -> can(Capability.LOCAL_FILES) ? "On this computer" : "Connected";
            case UNREACHABLE -> "Not connected";
            case UNKNOWN -> "Not checked";
        };
        return state + " · " + warehouse.dialect().title()
                + (saved.filter(own -> own.profile().readOnly()).isPresent() ? " · read-only" : "");
    }

    public String title() {
        return saved.map(SavedConnection::name).orElse("Local");
    }

    /** Ticks a step of the guide. */
    public void reach(Milestone milestone) {
        settings.prefer(milestone.key(), "done");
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
        return settings.get().preference(key(pack));
    }

    /** Shows it, and remembers it for the next launch. */
    public void useDatabase(Pack pack, String database) {
        showDatabase(pack, database);
        settings.prefer(key(pack), database);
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
        Optional<StorageEntry> own = saved.map(SavedConnection::storage).flatMap(settings.get()::storageEntry);
        return Stream.concat(own.stream(), settings.get().storage().stream())
                .flatMap(entry -> entry
                        .account()
                        .pathOf(location)
                        // An S3 address does not say which service it is on.
                        .filter(path -> !entry.account().signIn().isS3()
                                || path.container().equals(entry.container()))
                        .map(path -> Map.entry(entry, path))
                        .stream())
                .findFirst();
    }

    public <T> Work<T> inSession(Function<Session, T> work) {
        return progress -> {
            try (Session session = warehouse.open(progress)) {
                return work.apply(session);
            }
        };
    }
}
