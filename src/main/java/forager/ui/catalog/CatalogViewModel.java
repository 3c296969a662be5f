package forager.ui.catalog;

import static java.util.stream.Collectors.joining;

import forager.core.job.Outcome;
import forager.core.job.Work;
import forager.core.sql.TableName;
import forager.engine.Capability;
import forager.engine.Catalog;
import forager.engine.Table;
import forager.feature.catalog.CatalogIndex;
import forager.feature.catalog.CatalogIndexer;
import forager.feature.catalog.CatalogSearch;
import forager.feature.catalog.GeneratedSql;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** One connection's databases, its branch of the tree, and the index that is searched. Nothing connects until it is asked for. */
public final class CatalogViewModel {
    final ConnectionContext connection;
    final AsyncState<List<String>> databases;
    final AsyncState<CatalogIndex> indexing;
    final ObjectProperty<CatalogIndex> index = new SimpleObjectProperty<>(CatalogIndex.EMPTY);
    final CatalogNode root;

    private final Scope scope;
    private final CatalogIndexer indexer;
    private boolean indexIsOld = true;
    private boolean readAllColumns;

    public CatalogViewModel(Scope scope, ConnectionContext connection, CatalogIndexer indexer) {
        this.scope = scope;
        this.connection = connection;
        this.indexer = indexer;
        this.databases = scope.state(JobKind.MINOR);
        this.indexing = scope.state(JobKind.MINOR);
        this.root = new CatalogNode(new CatalogItem.Server(connection.title()), this);
        databases.state().subscribe((before, now) -> showDatabases());
        indexing.whenDone(index::set);
        scope.own(connection.revision().subscribe((before, now) -> {
            indexIsOld = true;
            if (!databases.isIdle()) {
                listDatabases();
            }
        }));
        scope.runMinor("Reading the index", progress -> indexer.remembered(), remembered -> {
            if (index.get().databases().isEmpty()) {
                index.set(remembered);
            }
        });
    }

    /** Opens the connection's branch, the first time. */
    public void connect() {
        if (databases.isIdle()) {
            root.setExpanded(true);
        }
    }

    /** Lists the databases again, and has the index read every column again. */
    public void reconnect() {
        indexIsOld = true;
        readAllColumns = true;
        indexing.reset();
        listDatabases();
        root.setExpanded(true);
    }

    void listDatabases() {
        connection.whenSettled(() -> databases.start(
                "Connecting to " + connection.title(),
                connection.inSession(session -> session.catalog().databases())));
    }

    private void showDatabases() {
        if (databases.value().isPresent()) {
            connection.databases().setAll(databases.value().get());
            root.adopt(databases.value().get().stream()
                    .<CatalogItem>map(CatalogItem.Database::new)
                    .toList());
            // After a write, a cluster's index waits for the next search.
            if (indexing.isIdle() || connection.can(Capability.CHEAP_SCANS)) {
                freshenIndex();
            }
        } else if (databases.failure().isPresent()) {
            root.fail(databases.failure().get().getMessage());
        } else if (databases.state().get() instanceof AsyncState.Cancelled) {
            root.fail("Cancelled");
            scope.whenConnected(this::listDatabases);
        }
    }

    /** Brings the index up to date in the background, if the connection is open and anything may have changed. */
    public void freshenIndex() {
        boolean cheap = connection.can(Capability.CHEAP_SCANS);
        if (indexIsOld
                && databases.value().isPresent()
                && (cheap || !indexing.running().get())) {
            boolean everything = readAllColumns || cheap;
            indexIsOld = false;
            readAllColumns = false;
            indexing.start(
                    "Indexing the names on " + connection.title(),
                    progress -> indexer.update(everything, progress, soFar -> scope.publish(() -> index.set(soFar))));
        }
    }

    public void stopIndexing() {
        indexing.reset();
    }

    public CatalogSearch.Found search(String typed, int limit) {
        return CatalogSearch.in(index.get(), typed, limit);
    }

    /** DATABASE.TABLE for the best matches, to complete a field with. */
    public List<String> tableNames(String typed) {
        freshenIndex();
        String wanted = typed.strip().toLowerCase(Locale.ROOT);
        return index.get()
                .tableNames()
                .map(TableName::toString)
                .filter(name -> name.toLowerCase(Locale.ROOT).contains(wanted))
                .limit(200)
                .toList();
    }

    void fetchChildren(CatalogItem parent, Consumer<Outcome<List<CatalogItem>>> whenEnded) {
        Work<List<CatalogItem>> listing = connection.inSession(session -> children(session.catalog(), parent));
        scope.start("Listing " + parent.text(), JobKind.MINOR, listing, whenEnded);
    }

    void withTable(TableName name, Consumer<Table> action) {
        scope.runMinor(
                "Describing " + name,
                connection.inSession(session -> session.catalog().get(name)),
                action);
    }

    void withDefinition(TableName name, Consumer<String> action) {
        scope.runMinor(
                "Fetching the DDL of " + name,
                connection.inSession(session -> session.catalog().definition(name)),
                action);
    }

    GeneratedSql sql() {
        return new GeneratedSql(connection.warehouse().dialect());
    }

    /** As it is written in SQL; empty for a line that has no name. */
    Optional<String> nameOf(CatalogItem item) {
        if (item instanceof CatalogItem.TableEntry table) {
            return Optional.of(sql().name(table.entry().name()));
        }
        if (item instanceof CatalogItem.Columns group) {
            return Optional.of(group.table().allColumns().stream()
                    .map(column -> sql().name(column.name()))
                    .collect(joining(", ")));
        }
        if (item instanceof CatalogItem.PartitionEntry entry) {
            return Optional.of(entry.partition().condition(sql().dialect()));
        }
        return item instanceof CatalogItem.Database || item instanceof CatalogItem.ColumnEntry
                ? Optional.of(sql().name(item.text()))
                : Optional.empty();
    }

    private static List<CatalogItem> children(Catalog catalog, CatalogItem parent) {
        if (parent instanceof CatalogItem.TableEntry entry) {
            Table table = catalog.get(entry.entry().name());
            return table.partitionColumns().isEmpty()
                    ? columnsOf(table)
                    : List.of(new CatalogItem.Columns(table), new CatalogItem.Partitions(table));
        }
        if (parent instanceof CatalogItem.Columns group) {
            return columnsOf(group.table());
        }
        if (parent instanceof CatalogItem.Partitions group) {
            return catalog.partitions(group.table()).stream()
                    .<CatalogItem>map(partition ->
                            new CatalogItem.PartitionEntry(group.table().name(), partition))
                    .toList();
        }
        return catalog.tables(parent.text()).stream()
                .<CatalogItem>map(CatalogItem.TableEntry::new)
                .toList();
    }

    private static List<CatalogItem> columnsOf(Table table) {
        return table.allColumns().stream()
                .<CatalogItem>map(column -> new CatalogItem.ColumnEntry(table.name(), column))
                .toList();
    }
}
