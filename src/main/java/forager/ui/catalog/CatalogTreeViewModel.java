package forager.ui.catalog;

import static java.util.stream.Collectors.joining;

import forager.core.job.Quantities;
import forager.engine.Catalog;
import forager.feature.catalog.CatalogSearch;
import forager.ui.common.AsyncState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.util.Subscription;

/** The one tree: every connection's branch, or what a search has found in their indexes. */
public final class CatalogTreeViewModel {
    static final int MAX_FOUND = 300;

    final StringProperty search = new SimpleStringProperty("");
    final CatalogRoot root = new CatalogRoot();
    /** What the search has not covered; empty if nothing. */
    final StringProperty caveat = new SimpleStringProperty("");

    private List<CatalogViewModel> catalogs = List.of();
    private Subscription watching = Subscription.EMPTY;
    private List<CatalogSearch.Found> shown = List.of();

    public CatalogTreeViewModel() {

        search.subscribe((before, now) -> {
            catalogs.forEach(CatalogViewModel::freshenIndex);
            update();
        });
    }

    public void show(List<CatalogViewModel> all) {
        if (!all.equals(catalogs)) {
            catalogs = all;
            shown = List.of();
            watching.unsubscribe();
            watching = Subscription.combine(all.stream()
                    .flatMap(catalog -> Stream.of(
                            catalog.index.subscribe((before, now) -> update()),
                            catalog.indexing.state().subscribe((before, now) -> update())))
                    .toArray(Subscription[]::new));
            update();
        }
    }

    /** Those that are open, and those that could not be opened. */
    void refresh() {
        catalogs.stream().filter(catalog -> !catalog.databases.isIdle()).forEach(CatalogViewModel::reconnect);
    }

    private void update() {
        if (search.get().isBlank()) {
            shown = List.of();
            caveat.set("");
            root.show(catalogs.stream().map(catalog -> catalog.root).toList());
            return;
        }
        List<CatalogSearch.Found> found = catalogs.stream()
                .map(catalog -> catalog.search(search.get(), MAX_FOUND))
                .toList();
        // Lines that the user has opened stay so while the index grows elsewhere.
        if (!found.equals(shown)) {
            shown = found;
            root.show(IntStream.range(0, found.size())
                    .filter(i -> found.get(i).count() > 0)
                    .mapToObj(i -> branch(catalogs.get(i), found.get(i).best()))
                    .toList());
        }
        caveat.set(IntStream.range(0, found.size())
                .mapToObj(i -> caveat(catalogs.get(i), found.get(i)))
                .filter(text -> !text.isEmpty())
                .collect(joining(" ")));
    }

    private static String caveat(CatalogViewModel catalog, CatalogSearch.Found found) {
        String name = catalog.connection.title();
        if (catalog.indexing.running().get()) {
            return "Still indexing " + name + ".";
        }
        if (catalog.index.get().databases().isEmpty()) {
            return "Open " + name + " to search it too.";
        }
        if (catalog.indexing.failure().isPresent()
                || catalog.indexing.state().get() instanceof AsyncState.Cancelled
                || catalog.index.get().isCutOff()) {
            return "The index of " + name + " is incomplete.";
        }
        return found.count() > MAX_FOUND
                ? "The best " + MAX_FOUND + " of " + Quantities.exact(found.count()) + " on " + name + "."
                : "";
    }

    /** The line of the best match, for Enter in the search field. */
    Optional<CatalogNode> bestMatch() {
        return search.get().isBlank() ? Optional.empty() : root.firstInnermost();
    }

    private static CatalogNode branch(CatalogViewModel catalog, List<CatalogSearch.Hit> hits) {
        Map<String, List<CatalogSearch.Hit>> byDatabase = hits.stream()
                .collect(Collectors.groupingBy(CatalogSearch.Hit::database, LinkedHashMap::new, Collectors.toList()));
        List<CatalogNode> databases = new ArrayList<>();
        byDatabase.forEach(
                (name, own) -> databases.add(line(new CatalogItem.Database(name), catalog, tables(catalog, own))));
        return CatalogNode.holding(catalog.root.getValue(), catalog, databases);
    }

    private static List<CatalogNode> tables(CatalogViewModel catalog, List<CatalogSearch.Hit> hits) {
        Map<Catalog.Entry, List<CatalogNode>> columns = new LinkedHashMap<>();
        for (CatalogSearch.Hit hit : hits) {
            hit.tableName().ifPresent(table -> {
                List<CatalogNode> own = columns.computeIfAbsent(
                        new Catalog.Entry(table, hit.table().orElseThrow().view()), entry -> new ArrayList<>());
                hit.column()
                        .ifPresent(column ->
                                own.add(new CatalogNode(new CatalogItem.ColumnEntry(table, column), catalog)));
            });
        }
        return columns.entrySet().stream()
                .map(table -> line(new CatalogItem.TableEntry(table.getKey()), catalog, table.getValue()))
                .toList();
    }

    /** One in which nothing was found opens on all that it has. */
    private static CatalogNode line(CatalogItem item, CatalogViewModel catalog, List<CatalogNode> found) {
        return found.isEmpty() ? new CatalogNode(item, catalog) : CatalogNode.holding(item, catalog, found);
    }
}
