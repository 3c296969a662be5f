package forager.ui.catalog;

import java.util.List;
import java.util.Optional;
import javafx.scene.control.TreeItem;

/** The hidden line that holds the connections. */
final class CatalogRoot extends TreeItem<CatalogItem> {
    CatalogRoot() {
        super(new CatalogItem.Note(""));
        setExpanded(true);
    }

    void show(List<CatalogNode> branches) {
        if (!getChildren().equals(branches)) {
            getChildren().setAll(branches);
        }
    }

    /** Where the first open lines lead. After a search, that is the best match. */
    Optional<CatalogNode> firstInnermost() {
        TreeItem<CatalogItem> line = this;
        while (line.isExpanded() && !line.getChildren().isEmpty()) {
            line = line.getChildren().get(0);
        }
        return line instanceof CatalogNode found ? Optional.of(found) : Optional.empty();
    }
}
