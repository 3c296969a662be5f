package forager.ui.catalog;

import forager.core.job.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.TreeItem;
import org.jspecify.annotations.Nullable;

/** A line of the tree. Its children are fetched when it is first opened. */
final class CatalogNode extends TreeItem<CatalogItem> {
    final CatalogViewModel model;

    private @Nullable List<CatalogNode> fetched;
    private boolean fetching;

    CatalogNode(CatalogItem item, CatalogViewModel model) {
        super(item);
        this.model = model;
        expandedProperty().subscribe((before, expanded) -> {
            if (expanded && fetched == null) {
                fetch();
            }
        });
    }

    /** An open line that shows only what a search has found in it. */
    static CatalogNode holding(CatalogItem item, CatalogViewModel model, List<CatalogNode> found) {
        CatalogNode node = new CatalogNode(item, model);
        node.show(found);
        node.setExpanded(true);
        return node;
    }

    @Override
    public boolean isLeaf() {
        CatalogItem item = getValue();
        return item instanceof CatalogItem.ColumnEntry
                || item instanceof CatalogItem.PartitionEntry
                || item instanceof CatalogItem.Note
                || item instanceof CatalogItem.Problem;
    }

    Optional<List<CatalogNode>> fetched() {
        return Optional.ofNullable(fetched);
    }

    void fetch() {
        if (fetching) {
            return;
        }
        if (fetched == null) {
            showOnly(new CatalogItem.Note("Loading…"));
        }
        if (getValue() instanceof CatalogItem.Server) {
            if (!model.databases.running().get()) {
                model.listDatabases();
            }
            return;
        }
        fetching = true;
        model.fetchChildren(getValue(), outcome -> {
            fetching = false;
            if (outcome instanceof Outcome.Done<List<CatalogItem>> done) {
                adopt(done.value());
            } else {
                fail(
                        outcome instanceof Outcome.Failed<?> failed
                                ? failed.failure().getMessage()
                                : "Cancelled");
            }
        });
    }

    void fail(String why) {
        fetched = null;
        showOnly(new CatalogItem.Problem(why));
    }

    private void showOnly(CatalogItem item) {
        getChildren().setAll(List.of(new CatalogNode(item, model)));
    }

    /** Children that are still there keep their place and state. Those that are open are fetched again. */
    void adopt(List<CatalogItem> items) {
        Map<String, CatalogNode> earlier = new HashMap<>();
        fetched()
                .orElse(List.of())
                .forEach(child -> earlier.put(child.getValue().text(), child));
        List<CatalogNode> children = new ArrayList<>();
        for (CatalogItem item : items) {
            CatalogNode child =
                    Objects.requireNonNullElseGet(earlier.get(item.text()), () -> new CatalogNode(item, model));
            child.setValue(item);
            if (child.isExpanded() && !child.isLeaf()) {
                child.fetch();
            } else {
                child.fetched = null;
            }
            children.add(child);
        }
        show(children);
    }

    private void show(List<CatalogNode> children) {
        fetched = children;
        if (children.isEmpty()) {
            showOnly(new CatalogItem.Note("None"));
        } else if (!getChildren().equals(children)) {
            getChildren().setAll(children);
        }
    }
}
