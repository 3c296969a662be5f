package forager.ui.catalog;

import forager.core.job.Outcome;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.TreeItem;
import org.jspecify.annotations.Nullable;

/** A line of the tree. Its children are fetched when it is first opened, and it shows those that pass the filter. */
final class CatalogNode extends TreeItem<CatalogItem> {
    private final CatalogViewModel model;
    private @Nullable List<CatalogNode> fetched;
    private boolean fetching;
    private boolean openedByFilter;

    CatalogNode(CatalogItem item, CatalogViewModel model) {
        super(item);
        this.model = model;
        expandedProperty().subscribe((before, expanded) -> {
            if (expanded && fetched == null) {
                fetch();
            }
        });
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

    private void fetch() {
        if (fetching) {
            return;
        }
        fetching = true;
        if (fetched == null) {
            showOnly(new CatalogItem.Note("Loading…"));
        }
        model.fetchChildren(getValue(), outcome -> {
            fetching = false;
            if (outcome instanceof Outcome.Done<List<CatalogItem>> done) {
                adopt(done.value());
                model.refilter();
            } else {
                fetched = null;
                String why = outcome instanceof Outcome.Failed<?> failed
                        ? failed.failure().getMessage()
                        : "Cancelled";
                showOnly(new CatalogItem.Problem(why));
            }
        });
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
        fetched = children;
    }

    /** Returns whether this line or one below it matches. Everything below a match is shown. */
    boolean filter(String text, boolean belowMatch) {
        boolean group = getValue() instanceof CatalogItem.Columns || getValue() instanceof CatalogItem.Partitions;
        boolean matches = !group && getValue().text().toLowerCase(Locale.ROOT).contains(text);
        if (fetched == null) {
            return matches;
        }
        List<CatalogNode> shown = new ArrayList<>();
        boolean childMatches = false;
        for (CatalogNode child : fetched) {
            boolean found = child.filter(text, belowMatch || matches);
            childMatches |= found;
            if (found || matches || belowMatch) {
                shown.add(child);
            }
        }
        if (fetched.isEmpty()) {
            showOnly(new CatalogItem.Note("None"));
        } else if (!getChildren().equals(shown)) {
            getChildren().setAll(shown);
        }
        boolean mustOpen = childMatches && !text.isEmpty();
        if (mustOpen ? !isExpanded() : openedByFilter) {
            openedByFilter = mustOpen;
            setExpanded(mustOpen);
        }
        return matches || childMatches;
    }
}
