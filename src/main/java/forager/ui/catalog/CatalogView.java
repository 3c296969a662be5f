package forager.ui.catalog;

import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Tweaks;
import forager.core.job.Quantities;
import forager.ui.common.AsyncPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.StackPane;
import org.controlsfx.control.textfield.CustomTextField;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

public final class CatalogView extends ColumnPane {
    private final Navigator navigator;

    public CatalogView(CatalogViewModel model, Navigator navigator) {
        this.navigator = navigator;
        TreeView<CatalogItem> tree =
                styled(dense("catalog", "Catalog", new TreeView<>(model.root)), Tweaks.EDGE_TO_EDGE);
        tree.setShowRoot(false);
        tree.setCellFactory(view -> new Cell());
        tree.setOnKeyPressed(event -> {
            TreeItem<CatalogItem> selected = tree.getSelectionModel().getSelectedItem();
            if (event.getCode() == KeyCode.ENTER && selected != null) {
                open(selected.getValue());
            }
        });

        var filter = bound(new CustomTextField(), "catalog-filter", model.filter, "Filter");
        filter.setLeft(styled(new FontIcon(Feather.SEARCH), "field-icon"));
        Node noMatch = Placeholders.empty(
                Feather.SEARCH, "Nothing matches", "Columns and partitions are searched once they have been opened.");
        Node content = new StackPane(tree, shownIf(Bindings.isEmpty(model.root.getChildren()), noMatch));
        Node refresh = iconButton(Feather.REFRESH_CW, "Refresh the catalog", model::refresh);
        add(
                styled(row(growing(filter), refresh), "side-tools"),
                growing(new AsyncPane<>(model.databases, names -> content)));
    }

    private void open(CatalogItem item) {
        if (item instanceof CatalogItem.TableEntry table) {
            navigator.table(table.entry().name());
        } else if (item instanceof CatalogItem.ColumnEntry column) {
            navigator.table(column.table());
        } else if (item instanceof CatalogItem.PartitionEntry partition) {
            navigator.partition(partition.table(), partition.partition());
        }
    }

    private final class Cell extends TreeCell<CatalogItem> {
        Cell() {
            // Long names are cut short rather than scrolled to.
            setPrefWidth(0);
            setOnMouseClicked(event -> {
                boolean onArrow = getDisclosureNode() != null
                        && getDisclosureNode().isVisible()
                        && getDisclosureNode().getBoundsInParent().contains(event.getX(), event.getY());
                if (getItem() != null && event.getButton() == MouseButton.PRIMARY && !onArrow) {
                    open(getItem());
                }
            });
        }

        @Override
        protected void updateItem(@Nullable CatalogItem item, boolean empty) {
            super.updateItem(item, empty);
            setText(item == null ? null : item.text() + suffix(item));
            setGraphic(item == null ? null : icon(item).map(FontIcon::new).orElse(null));
            setTooltip(item == null ? null : new Tooltip(getText()));
            boolean note = item instanceof CatalogItem.Note || item instanceof CatalogItem.Problem;
            pseudoClassStateChanged(PseudoClass.getPseudoClass("note"), note);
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

        private static Optional<Ikon> icon(CatalogItem item) {
            if (item instanceof CatalogItem.TableEntry table) {
                return Optional.of(table.entry().view() ? Feather.EYE : Feather.COLUMNS);
            }
            if (item instanceof CatalogItem.Problem) {
                return Optional.of(Feather.ALERT_TRIANGLE);
            }
            return item instanceof CatalogItem.Database ? Optional.of(Feather.DATABASE) : Optional.empty();
        }
    }
}
