package forager.ui.catalog;

import forager.core.job.Outcome;
import forager.engine.Catalog;
import forager.engine.Table;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

public final class CatalogViewModel {
    /** With more databases than this, the filter searches only the tables of those that have been opened. */
    static final int SEARCHED_DATABASES = 100;

    private final ConnectionContext site;
    private final AsyncState<List<String>> databases;
    private final AsyncState<Map<CatalogNode, List<CatalogItem>>> search;
    private final StringProperty filter = new SimpleStringProperty("");
    private final CatalogNode root = new CatalogNode(new CatalogItem.Database(""), this);

    public CatalogViewModel(ConnectionContext site) {
        this.site = site;
        this.databases = AsyncState.minor(site.app().jobs());
        this.search = AsyncState.minor(site.app().jobs());
        root.adopt(List.of());
        root.setExpanded(true);
        databases.whenDone(names -> {
            site.databases().setAll(names);
            root.adopt(
                    names.stream().<CatalogItem>map(CatalogItem.Database::new).toList());
            filterChanged();
        });
        search.whenDone(found -> {
            found.forEach(CatalogNode::adopt);
            refilter();
        });
        filter.addListener((observable, before, now) -> filterChanged());
        site.revision().addListener((observable, before, now) -> refresh());
        var unused = site.settled().thenRun(this::refresh);
    }

    AsyncState<List<String>> databases() {
        return databases;
    }

    StringProperty filter() {
        return filter;
    }

    CatalogNode root() {
        return root;
    }

    void refresh() {
        databases.start(
                "Connecting to " + site.title(),
                site.inSession(session -> session.catalog().databases()));
    }

    void refilter() {
        root.filter(filter.get().strip().toLowerCase(Locale.ROOT), false);
    }

    private void filterChanged() {
        refilter();
        List<CatalogNode> all = root.fetched().orElse(List.of());
        Map<CatalogNode, CatalogItem> unopened = all.stream()
                .filter(database -> database.fetched().isEmpty())
                .collect(Collectors.toMap(Function.identity(), CatalogNode::item));
        if (!filter.get().isBlank()
                && !unopened.isEmpty()
                && all.size() <= SEARCHED_DATABASES
                && !search.running().get()) {
            search.start(
                    "Searching the catalog",
                    site.inSession(session -> unopened.entrySet().stream()
                            .collect(Collectors.toMap(
                                    Map.Entry::getKey, entry -> children(session.catalog(), entry.getValue())))));
        }
    }

    void fetchChildren(CatalogItem parent, Consumer<Outcome<List<CatalogItem>>> whenEnded) {
        site.app()
                .jobs()
                .start(
                        "Listing " + parent.text(),
                        true,
                        site.inSession(session -> children(session.catalog(), parent)),
                        whenEnded);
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
