package forager.ui.catalog;

import forager.core.job.Quantities;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeCell;
import javafx.scene.input.DataFormat;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Draws a line of the tree. */
final class CatalogCell extends TreeCell<CatalogItem> {
    CatalogCell(Function<CatalogNode, CatalogActions> actions) {
        // Long names are cut short rather than scrolled to.
        setPrefWidth(0);
        setOnMouseClicked(event -> {
            boolean onArrow = getDisclosureNode() != null
                    && getDisclosureNode().isVisible()
                    && getDisclosureNode().getBoundsInParent().contains(event.getX(), event.getY());
            if (getTreeItem() instanceof CatalogNode line
                    && event.getButton() == MouseButton.PRIMARY
                    && event.isStillSincePress()
                    && !onArrow
                    && !actions.apply(line).openLine()
                    && event.getClickCount() == 1) {
                line.setExpanded(!line.isExpanded());
            }
        });
        // A click opens and closes a line, so the tree must not do it again for a double click.
        addEventFilter(MouseEvent.ANY, event -> {
            if (event.getClickCount() > 1
                    && event.getButton() == MouseButton.PRIMARY
                    && event.getEventType() != MouseEvent.MOUSE_CLICKED
                    && event.getTarget() != getDisclosureNode()) {
                event.consume();
            }
        });
        setOnDragDetected(event -> {
            if (getTreeItem() instanceof CatalogNode line) {
                actions.apply(line)
                        .name()
                        .ifPresent(name ->
                                startDragAndDrop(TransferMode.COPY).setContent(Map.of(DataFormat.PLAIN_TEXT, name)));
            }
        });
    }

    @Override
    protected void updateItem(@Nullable CatalogItem item, boolean empty) {
        super.updateItem(item, empty);
        setText(item == null ? null : item.text() + suffix(item));
        setGraphic(item == null ? null : graphic(item));
        setTooltip(item == null ? null : new Tooltip(getText()));
        pseudoClassStateChanged(
                PseudoClass.getPseudoClass("note"),
                item instanceof CatalogItem.Note || item instanceof CatalogItem.Problem);
        pseudoClassStateChanged(PseudoClass.getPseudoClass("server"), item instanceof CatalogItem.Server);
    }

    private String suffix(CatalogItem item) {
        if (item instanceof CatalogItem.ColumnEntry column) {
            return "  " + column.column().type().toLowerCase(Locale.ROOT);
        }
        if (item instanceof CatalogItem.Columns group) {
            return " (" + group.table().allColumns().size() + ")";
        }
        return item instanceof CatalogItem.Partitions && getTreeItem() instanceof CatalogNode branch
                ? branch.fetched()
                        .map(partitions -> " (" + Quantities.exact(partitions.size()) + ")")
                        .orElse("")
                : "";
    }

    private @Nullable Node graphic(CatalogItem item) {
        if (item instanceof CatalogItem.Server && getTreeItem() instanceof CatalogNode line) {
            return Health.dot(() -> line.model.connection);
        }
        if (item instanceof CatalogItem.TableEntry table) {
            return new FontIcon(table.entry().view() ? Feather.EYE : Feather.COLUMNS);
        }
        if (item instanceof CatalogItem.Problem) {
            return new FontIcon(Feather.ALERT_TRIANGLE);
        }
        return item instanceof CatalogItem.Database ? new FontIcon(Feather.DATABASE) : null;
    }
}
