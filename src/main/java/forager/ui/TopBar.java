package forager.ui;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.mouseOnly;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.shrinking;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;

import forager.present.chart.Palette;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The menus, the search, and the buttons that start work. Each has a command too, so none of them ever takes the keyboard. */
final class TopBar extends HBox {
    private static final int NARROW = 1240;

    TopBar(Workspace workspace, Commands commands) {
        getStyleClass().addAll("row", "top-bar");
        String keys = KeyCombination.valueOf(Commands.SEARCH_KEYS).getDisplayText();
        Button search = mouseOnly(button(
                "search", "Search tables, columns, commands (" + keys + ")", Feather.SEARCH, commands::openPalette));
        search.setMinWidth(40);
        getChildren().addAll(commands.menuBar(), search, spacer(), picker(workspace));
        addTool(
                "query",
                "New query",
                Feather.TERMINAL,
                () -> workspace.current.get().query(""));
        for (ScreenType type : workspace.local().screens.all) {
            type.menu()
                    .map(ScreenType.MenuEntry::tool)
                    .filter(title -> !title.isEmpty())
                    .ifPresent(title -> addTool(type.id(), title, type.icon(), () -> commands.open(type)));
        }
        Button theme =
                mouseOnly(iconButton("theme", Feather.MOON, "Switch between light and dark", commands::switchTheme));
        theme.graphicProperty()
                .bind(workspace
                        .app
                        .palette()
                        .map(palette -> new FontIcon(palette == Palette.DARK ? Feather.SUN : Feather.MOON)));
        getChildren().add(theme);
    }

    /** It changes no tab. A list that is being changed clears its choice for a moment, which must not count. */
    private static Node picker(Workspace workspace) {
        ObjectProperty<ConnectionScreens> picked = new SimpleObjectProperty<>();
        ComboBox<ConnectionScreens> box = mouseOnly(spoken(
                "Connection for new work", choice("connection", List.of(), picked, each -> each.connection.title())));
        BooleanProperty listing = new SimpleBooleanProperty();
        Runnable show = () -> {
            listing.set(true);
            if (!box.getItems().equals(workspace.connections)) {
                box.getItems().setAll(workspace.connections);
            }
            picked.set(workspace.current.get());
            listing.set(false);
        };
        workspace.connections.subscribe(show);
        workspace.current.subscribe(now -> show.run());
        picked.subscribe((before, now) -> {
            if (!listing.get() && now != null) {
                workspace.current.set(now);
            }
        });
        box.setTooltip(new Tooltip(
                "New queries, added data and saved work open on this connection. Open tabs keep their own."));
        box.setPrefWidth(130);
        box.setMinWidth(90);
        return shownIf(Bindings.size(workspace.connections).greaterThan(1), labelled("Open on", box));
    }

    private void addTool(String id, String title, Ikon icon, Runnable action) {
        getChildren().add(shrinking(mouseOnly(button("open-" + id, title, icon, action)), widthProperty(), NARROW));
    }
}
