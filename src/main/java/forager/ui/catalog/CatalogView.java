package forager.ui.catalog;

import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import forager.ui.common.ColumnPane;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Controls;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import forager.ui.tabs.TabKey;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TreeView;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;
import org.controlsfx.control.textfield.CustomTextField;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tree of every connection, under its search. Enter opens a line, Ctrl+C copies its name, and typing starts a search. */
public final class CatalogView extends ColumnPane {
    private final TreeView<CatalogItem> tree;
    private final Function<CatalogNode, CatalogActions> actions;
    private final ContextMenu menu = new ContextMenu();

    /** @param chosen hears which table or connection the user has moved to */
    public CatalogView(
            CatalogTreeViewModel model, Function<ConnectionContext, ViewContext> contexts, Consumer<TabKey> chosen) {
        this.actions = line ->
                new CatalogActions(line, contexts.apply(line.model.connection).navigator());
        this.tree = styled(dense("catalog", "Catalog", new TreeView<>(model.root)), Tweaks.EDGE_TO_EDGE);
        tree.setShowRoot(false);
        tree.setCellFactory(view -> new CatalogCell(actions));
        Runnable announce =
                () -> selected().filter(line -> tree.isFocused()).ifPresent(line -> chosen.accept(line.key()));
        tree.getSelectionModel().selectedItemProperty().subscribe(announce);
        // A line is selected before the tree has the keyboard, and a click may be on the one that is selected already.
        tree.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> announce.run());
        tree.focusVisibleProperty().subscribe((before, now) -> {
            if (now && tree.getSelectionModel().isEmpty()) {
                tree.getSelectionModel().selectFirst();
            }
        });
        tree.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
        tree.setOnContextMenuRequested(this::showMenu);
        tree.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> menu.hide());
        menu.setOnHidden(event -> Platform.runLater(() -> {
            if (!menu.isShowing()) {
                menu.getItems().clear();
            }
        }));

        var search = bound(new CustomTextField(), "catalog-filter", model.search, "Find a table or column");
        search.setLeft(styled(new FontIcon(Feather.SEARCH), "field-icon"));
        search.addEventFilter(KeyEvent.KEY_PRESSED, event -> onSearchKey(event, model));
        tree.setOnKeyTyped(event -> {
            if (event.getCharacter().matches("[\\p{L}\\p{N}_.]") && !event.isShortcutDown() && !event.isAltDown()) {
                search.requestFocus();
                search.setText(event.getCharacter());
                search.end();
            }
        });
        Node noMatch = Placeholders.empty(Feather.SEARCH, "Nothing matches", "");
        add(
                styled(
                        row(growing(search), iconButton(Feather.REFRESH_CW, "Refresh the catalog", model::refresh)),
                        "side-tools"),
                message(model.caveat, Styles.TEXT_MUTED, Styles.TEXT_SMALL, "pack-problem"),
                growing(new StackPane(tree, shownIf(Bindings.isEmpty(model.root.getChildren()), noMatch))));
        tree.setPrefHeight(0);
    }

    private Optional<CatalogActions> selected() {
        return tree.getSelectionModel().getSelectedItem() instanceof CatalogNode line
                ? Optional.of(actions.apply(line))
                : Optional.empty();
    }

    private void onKey(KeyEvent event) {
        selected().ifPresent(line -> {
            if (event.getCode() == KeyCode.ENTER && event.isShortcutDown()) {
                line.name().ifPresent(line.open()::insert);
            } else if (event.getCode() == KeyCode.ENTER) {
                if (!line.openLine()) {
                    line.line().setExpanded(!line.line().isExpanded());
                }
            } else if (event.getCode() == KeyCode.C && event.isShortcutDown()) {
                line.name().ifPresent(Controls::copy);
            } else {
                return;
            }
            event.consume();
        });
    }

    private void onSearchKey(KeyEvent event, CatalogTreeViewModel model) {
        if (event.getCode() == KeyCode.ESCAPE) {
            model.search.set("");
            tree.requestFocus();
        } else if (event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.ENTER) {
            tree.requestFocus();
            model.bestMatch().ifPresentOrElse(tree.getSelectionModel()::select, tree.getSelectionModel()::selectFirst);
            if (event.getCode() == KeyCode.ENTER) {
                selected().ifPresent(CatalogActions::openLine);
            }
        } else {
            return;
        }
        event.consume();
    }

    /** By the keyboard it opens under its line. */
    private void showMenu(ContextMenuEvent event) {
        event.consume();
        menu.getItems().setAll(selected().map(CatalogActions::menu).orElse(List.of()));
        Optional<Bounds> line = tree.lookupAll(".tree-cell:selected").stream()
                .filter(cell -> event.isKeyboardTrigger() && cell.isVisible())
                .findFirst()
                .map(cell -> cell.localToScreen(cell.getLayoutBounds()));
        menu.show(
                tree,
                line.map(Bounds::getCenterX).orElse(event.getScreenX()),
                line.map(Bounds::getMaxY).orElse(event.getScreenY()));
    }
}
