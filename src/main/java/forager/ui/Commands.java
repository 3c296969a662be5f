package forager.ui;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.menuItem;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNull;

import forager.app.SavedConnection;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.present.chart.Palette;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.connections.ConnectionPicker;
import forager.ui.query.EditorCommand;
import forager.ui.query.QueryView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tab;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the window can be told to do, as menus, as a tool bar and as a palette. */
record Commands(
        AppContext app,
        Supplier<ConnectionView> current,
        AsyncState<Packs> packs,
        ConnectionPicker picker,
        Runnable quit) {
    private static final String QUERY_MENU = "Query";
    private static final List<String> MENUS = List.of("File", QUERY_MENU, "Data", "View", "Help");

    private Command command(String menu, String title, String keys, Consumer<ConnectionView> action) {
        return new Command(menu, title, keys, () -> action.accept(current.get()));
    }

    private Optional<QueryView> editor() {
        return current.get()
                .tabs
                .selected()
                .map(Tab::getContent)
                .filter(QueryView.class::isInstance)
                .map(QueryView.class::cast);
    }

    private List<Command> inMenus() {
        Stream<Command> editing = Stream.of(EditorCommand.values())
                .map(each -> new Command(
                        QUERY_MENU, each.title, each.keys, () -> editor().ifPresent(view -> view.perform(each))));
        return Stream.concat(general().stream(), editing)
                .sorted(Comparator.comparing(command -> MENUS.indexOf(command.group())))
                .toList();
    }

    private List<Command> general() {
        List<Command> all = new ArrayList<>(List.of(
                command("File", "New query", "Shortcut+T", view -> view.query("")),
                command("File", "Open a script…", "Shortcut+O", ConnectionView::openScripts),
                command("File", "Open a dashboard…", "", ConnectionView::openDashboards),
                command("File", "Open a pipeline…", "", ConnectionView::openPipelines),
                command("File", "Open the example pipeline", "", ConnectionView::examplePipeline),
                new Command("File", "Add a connection…", "", picker::add),
                command("File", "Close the tab", "Shortcut+W", view -> view.tabs.closeSelected()),
                new Command("File", "Quit", "Shortcut+Q", quit),
                new Command("View", "Find a command…", "Shortcut+K", this::openPalette),
                command("View", "Catalog", "Shortcut+1", view -> view.focusSideBar(0)),
                command("View", "Packs", "Shortcut+2", view -> view.focusSideBar(1)),
                command("View", "Storage", "Shortcut+3", view -> view.focusSideBar(2)),
                command("View", "Saved", "Shortcut+4", view -> view.focusSideBar(3)),
                command("View", "Next tab", "Shortcut+Page Down", view -> view.tabs.step(1)),
                command("View", "Previous tab", "Shortcut+Page Up", view -> view.tabs.step(-1)),
                new Command("View", "Switch between light and dark", "", this::switchTheme),
                new Command("Help", "Getting started", "F1", () -> Guide.show(app)),
                new Command("Help", "Show the log", "", () -> About.showLog(app)),
                new Command("Help", "Export diagnostics…", "", () -> About.exportDiagnostics(app)),
                new Command("Help", "About Forager", "", () -> About.open(app))));
        for (ScreenType type : current.get().screens.all) {
            type.menu()
                    .ifPresent(entry ->
                            all.add(command("Data", entry.title(), entry.keys(), view -> view.open(type.id()))));
        }
        all.sort(Comparator.comparing(command -> MENUS.indexOf(command.group())));
        return all;
    }

    private void openPalette() {
        List<Command> all = new ArrayList<>(editor().isPresent() ? inMenus() : general());
        all.add(new Command("Connection", "Local", "", () -> picker.choose(Optional.empty())));
        for (SavedConnection saved : app.settings().get().connections()) {
            all.add(new Command("Connection", saved.name(), "", () -> picker.choose(Optional.of(saved))));
        }
        for (Pack pack : packs.value().map(Packs::all).orElse(List.of())) {
            all.add(command(pack.name(), "Overview: " + pack.title(), "", view -> view.overview(pack)));
            for (Exploration each : pack.explorations()) {
                all.add(command(pack.name(), each.title(), "", view -> view.exploration(pack, each, Map.of())));
            }
        }
        CommandPalette.open(app.dialogs(), all);
    }

    private void switchTheme() {
        app.palette().set(app.palette().get() == Palette.DARK ? Palette.LIGHT : Palette.DARK);
        app.settings().prefer(Theme.PREFERENCE, app.palette().get().name());
    }

    MenuBar menuBar() {
        Map<String, Menu> menus = new LinkedHashMap<>();
        for (Command command : inMenus()) {
            MenuItem item = menuItem(command.title(), command.action());
            command.shortcut().ifPresent(item::setAccelerator);
            menus.computeIfAbsent(command.group(), title -> new Menu("_" + title))
                    .getItems()
                    .add(item);
        }
        Menu query = requireNonNull(menus.get(QUERY_MENU));
        // Items are disabled only while the menu is open, because a disabled item ignores its shortcut.
        query.showingProperty()
                .subscribe(showing -> query.getItems().forEach(item -> item.setDisable(showing && editor().isEmpty())));
        MenuBar bar = named("menus", new MenuBar(menus.values().toArray(Menu[]::new)));
        bar.setUseSystemMenuBar(true);
        return bar;
    }

    Node toolBar() {
        Button theme = iconButton("theme", Feather.MOON, "Switch between light and dark", this::switchTheme);
        theme.graphicProperty()
                .bind(app.palette().map(palette -> new FontIcon(palette == Palette.DARK ? Feather.SUN : Feather.MOON)));
        HBox bar = styled(row(picker, spacer()), "top-bar");
        addTool(bar, "query", "Query", Feather.TERMINAL, view -> view.query(""));
        for (ScreenType type : current.get().screens.all) {
            String title = type.menu().map(ScreenType.MenuEntry::tool).orElse("");
            if (!title.isEmpty()) {
                addTool(bar, type.id(), title, type.icon(), view -> view.open(type.id()));
            }
        }
        bar.getChildren().add(theme);
        return bar;
    }

    private void addTool(HBox bar, String id, String title, Ikon icon, Consumer<ConnectionView> action) {
        Button tool = button("open-" + id, title, icon, () -> action.accept(current.get()));
        tool.setTooltip(new Tooltip(title));
        // In a narrow window the tools keep only their icons.
        tool.contentDisplayProperty()
                .bind(bar.sceneProperty()
                        .flatMap(Scene::widthProperty)
                        .map(width -> width.doubleValue() < 1240 ? ContentDisplay.GRAPHIC_ONLY : ContentDisplay.LEFT)
                        .orElse(ContentDisplay.LEFT));
        bar.getChildren().add(tool);
    }
}
