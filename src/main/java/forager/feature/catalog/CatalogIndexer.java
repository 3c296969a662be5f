package forager.feature.catalog;

import forager.core.data.Column;
import forager.core.home.Digests;
import forager.core.home.Home;
import forager.core.home.JsonFile;
import forager.core.home.StoredFormat;
import forager.core.job.Progress;
import forager.engine.Catalog;
import forager.engine.MissingTableException;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import forager.engine.Warehouse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Keeps a {@link CatalogIndex} on this computer, and brings it up to date from the catalog alone. */
public final class CatalogIndexer {
    public static final int MAX_TABLES = 100_000;
    public static final int MAX_COLUMNS = 1_000_000;

    private static final StoredFormat<CatalogIndex> FORMAT = StoredFormat.first(CatalogIndex.class);
    private static final Duration COLUMNS_LAST = Duration.ofHours(12);
    private static final Duration SHOW_EVERY = Duration.ofSeconds(2);

    private final JsonFile<CatalogIndex> file;
    private final Warehouse warehouse;

    /** @param owner tells this login on this server from every other */
    public CatalogIndexer(Home home, Warehouse warehouse, String owner) {
        this.warehouse = warehouse;
        // A damaged index is made again, so nobody needs to hear of it.
        this.file = new JsonFile<>(
                () -> home.area("catalogs").resolve(Digests.of(owner).substring(0, 20) + ".json"),
                FORMAT,
                CatalogIndex.EMPTY,
                warning -> {});
    }

    /** It does not connect. */
    public CatalogIndex remembered() {
        return file.read();
    }

    /**
     * Lists every database's tables. A database's columns are read again if its tables have changed, or after half a day.
     *
     * @param everything whether to read all the columns again
     * @param meanwhile is given the index so far, now and then
     */
    public CatalogIndex update(boolean everything, Progress progress, Consumer<CatalogIndex> meanwhile) {
        Map<String, CatalogIndex.Database> databases = new TreeMap<>();
        remembered().databases().forEach(database -> databases.put(database.name(), database));
        AtomicReference<Instant> nextShown = new AtomicReference<>(Instant.now().plus(SHOW_EVERY));
        Consumer<CatalogIndex.Database> keep = database -> {
            databases.put(database.name(), database);
            if (Instant.now().isAfter(nextShown.get())) {
                meanwhile.accept(indexOf(databases));
                nextShown.set(Instant.now().plus(SHOW_EVERY));
            }
        };
        try (Session session = warehouse.open(progress)) {
            List<String> names = session.catalog().databases();
            databases.keySet().retainAll(Set.copyOf(names));
            progress.step("Listing the tables", 0.3);
            long room = MAX_TABLES;
            for (int i = 0; i < names.size(); i++) {
                String name = names.get(i);
                progress.part(name, i, 1, names.size());
                List<Catalog.Entry> tables = room > 0
                        ? tablesIn(name, session.catalog()).stream().limit(room).toList()
                        : List.of();
                room -= tables.size();
                keep.accept(withTables(
                        databases.getOrDefault(name, new CatalogIndex.Database(name, 0, List.of())), tables));
            }
            readColumns(List.copyOf(databases.values()), everything, session.catalog(), progress, keep);
        } finally {
            // An update that was stopped resumes from here.
            file.update(old -> indexOf(databases));
        }
        return indexOf(databases);
    }

    private static void readColumns(
            List<CatalogIndex.Database> databases,
            boolean everything,
            Catalog catalog,
            Progress progress,
            Consumer<CatalogIndex.Database> keep) {
        progress.step("Listing the columns", 1);
        long now = Instant.now().toEpochMilli();
        long columns = 0;
        for (int i = 0; i < databases.size() && columns < MAX_COLUMNS; i++) {
            CatalogIndex.Database database = databases.get(i);
            progress.part(database.name(), i, 1, databases.size());
            if (!database.tables().isEmpty()
                    && (everything || now - database.columnsRead() > COLUMNS_LAST.toMillis())) {
                Map<String, List<Column>> found = catalog.columns(database.name());
                database = new CatalogIndex.Database(
                        database.name(),
                        now,
                        database.tables().stream()
                                .map(table -> new CatalogIndex.Entry(
                                        table.name(), table.view(), found.getOrDefault(table.name(), List.of())))
                                .toList());
                keep.accept(database);
            }
            columns += database.tables().stream()
                    .mapToLong(table -> table.columns().size())
                    .sum();
        }
    }

    private static CatalogIndex indexOf(Map<String, CatalogIndex.Database> databases) {
        return new CatalogIndex(List.copyOf(databases.values()));
    }

    /** None where the user may not look. */
    private static List<Catalog.Entry> tablesIn(String database, Catalog catalog) {
        try {
            return catalog.tables(database);
        } catch (StatementRefusedException | MissingTableException e) {
            return List.of();
        }
    }

    private static CatalogIndex.Database withTables(CatalogIndex.Database known, List<Catalog.Entry> listed) {
        Map<String, List<Column>> columns = known.tables().stream()
                .collect(Collectors.toMap(
                        CatalogIndex.Entry::name, CatalogIndex.Entry::columns, (first, second) -> first));
        List<CatalogIndex.Entry> tables = listed.stream()
                .map(entry -> new CatalogIndex.Entry(
                        entry.name().table(),
                        entry.view(),
                        columns.getOrDefault(entry.name().table(), List.of())))
                .toList();
        return new CatalogIndex.Database(known.name(), tables.equals(known.tables()) ? known.columnsRead() : 0, tables);
    }
}
