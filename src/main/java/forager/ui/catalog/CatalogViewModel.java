package forager.ui.catalog;

import forager.core.job.Outcome;
import forager.core.job.Work;
import forager.engine.Catalog;
import forager.engine.Table;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

public final class CatalogViewModel {
    /** With more databases than this, the filter searches only the tables of those that have been opened. */
    static final int SEARCHED_DATABASES = 100;

    final AsyncState<List<String>> databases;
    private final AsyncState<Map<CatalogNode, List<CatalogItem>>> search;
    final StringProperty filter = new SimpleStringProperty("");
    final CatalogNode root = new CatalogNode(new CatalogItem.Database(""), this);
    private final Scope scope;
    private final ConnectionContext connection;

    public CatalogViewModel(Scope scope, ConnectionContext connection) {
        this.scope = scope;
        this.connection = connection;

        this.databases = scope.state(JobKind.MINOR);
        this.search = scope.state(JobKind.MINOR);
        root.adopt(List.of());
        root.setExpanded(true);
        databases.whenDone(names -> {
            connection.databases().setAll(names);
            root.adopt(
                    names.stream().<CatalogItem>map(CatalogItem.Database::new).toList());
            filterChanged();
        });
        search.whenDone(found -> {
            found.forEach(CatalogNode::adopt);
            refilter();
        });
        filter.subscribe((before, now) -> filterChanged());
        scope.own(connection.revision().subscribe((before, now) -> refresh()));
        connection.whenSettled(this::refresh);
    }

    void refresh() {
        databases.start(
                "Connecting to " + connection.title(),
                connection.inSession(session -> session.catalog().databases()));
    }

    void refilter() {
        root.filter(filter.get().strip().toLowerCase(Locale.ROOT), /* belowMatch= */ false);
    }

    private void filterChanged() {
        refilter();
        List<CatalogNode> all = root.fetched().orElse(List.of());
        Map<CatalogNode, CatalogItem> unopened = all.stream()
                .filter(database -> database.fetched().isEmpty())
                .collect(Collectors.toMap(node -> node, node -> node.getValue()));
        if (!filter.get().isBlank()
                && !unopened.isEmpty()
                && all.size() <= SEARCHED_DATABASES
                && !search.running().get()) {
            search.start("Searching the catalog", connection.inSession(session -> {
                Map<CatalogNode, List<CatalogItem>> found = new HashMap<>();
                unopened.forEach((node, item) -> found.put(node, children(session.catalog(), item)));
                return found;
            }));
        }
    }

    void fetchChildren(CatalogItem parent, Consumer<Outcome<List<CatalogItem>>> whenEnded) {
        Work<List<CatalogItem>> listing = connection.inSession(session -> children(session.catalog(), parent));
        scope.start("Listing " + parent.text(), JobKind.MINOR, listing, whenEnded);
    }

    private static List<CatalogItem> children(Catalog catalog, CatalogItem parent) {
        if (parent instanceof CatalogItem.TableEntry entry) {
            Table table = catalog.get(entry.entry().name());
            return table.partitionColumns().isEmpty()
                    ? List.of(new CatalogItem.Columns(table))
                    : List.of(new CatalogItem.Columns(table), new CatalogItem.Partitions(table));
        }
        if (parent instanceof CatalogItem.Columns group) {
            return group.table().allColumns().stream()
                    .<CatalogItem>map(
                            column -> new CatalogItem.ColumnEntry(group.table().name(), column))
                    .toList();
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
}
