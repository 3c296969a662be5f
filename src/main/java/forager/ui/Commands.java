package forager.ui;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.menuItem;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNull;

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
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What the window can be told to do, as menus, as a tool bar and as a palette. */
record Commands(
        AppContext app,
        Supplier<ConnectionView> site,
        AsyncState<Packs> packs,
        ConnectionPicker picker,
        Runnable quit) {
    private static final String QUERY_MENU = "Query";
    private static final List<String> MENUS = List.of("File", QUERY_MENU, "Data", "View", "Help");

    private Command command(String menu, String title, String keys, Consumer<ConnectionView> action) {
        return new Command(menu, title, keys, () -> action.accept(site.get()));
    }

    private Optional<QueryView> editor() {
        return site.get().shelf().chosen().filter(QueryView.class::isInstance).map(QueryView.class::cast);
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
        return List.of(
                command("File", "New query", "Shortcut+T", view -> view.query("")),
                command("File", "Open a script…", "Shortcut+O", ConnectionView::openScripts),
                command("File", "Open a pipeline…", "", ConnectionView::openPipelines),
                command("File", "Open the example pipeline", "", ConnectionView::examplePipeline),
                new Command("File", "Add a connection…", "", picker::add),
                command(
                        "File",
                        "Close the tab",
                        "Shortcut+W",
                        view -> view.shelf().closeChosen()),
                new Command("File", "Quit", "Shortcut+Q", quit),
                command("Data", "Import files", "Shortcut+I", ConnectionView::importFiles),
                command("Data", "Load a pack's files", "Shortcut+L", ConnectionView::load),
                command("Data", "Upload to Blob Storage", "Shortcut+U", ConnectionView::upload),
                command("Data", "Downsample", "", view -> view.downsample(Optional.empty())),
                command("Data", "Train a model", "", ConnectionView::trainForm),
                command("Data", "Transform with Python", "", view -> view.transform(Optional.empty())),
                new Command(
                        "View",
                        "Find a command…",
                        "Shortcut+K",
                        () -> CommandPalette.open(app.dialogs(), everything())),
                command("View", "Catalog", "Shortcut+1", view -> view.focusSideBar(0)),
                command("View", "Packs", "Shortcut+2", view -> view.focusSideBar(1)),
                command("View", "Storage", "Shortcut+3", view -> view.focusSideBar(2)),
                command(
                        "View",
                        "Next tab",
                        "Shortcut+Page Down",
                        view -> view.shelf().step(1)),
                command(
                        "View",
                        "Previous tab",
                        "Shortcut+Page Up",
                        view -> view.shelf().step(-1)),
                new Command("View", "Switch between light and dark", "", this::switchTheme),
                new Command("Help", "Getting started", "F1", () -> Guide.show(app)),
                new Command("Help", "Export diagnostics…", "", () -> About.exportDiagnostics(app)),
                new Command("Help", "About Forager", "", () -> About.open(app)));
    }

    private List<Command> everything() {
        List<Command> all = new ArrayList<>(editor().isPresent() ? inMenus() : general());
        all.add(new Command("Connection", "Local", "", () -> picker.choose(Optional.empty())));
        app.settings()
                .get()
                .connections()
                .forEach(saved ->
                        all.add(new Command("Connection", saved.name(), "", () -> picker.choose(Optional.of(saved)))));
        for (Pack pack : packs.value().map(Packs::all).orElse(List.of())) {
            all.add(command(pack.name(), "Overview: " + pack.title(), "", view -> view.overview(pack)));
            pack.explorations()
                    .forEach(each -> all.add(
                            command(pack.name(), each.title(), "", view -> view.exploration(pack, each, Map.of()))));
        }
        return all;
    }

    private void switchTheme() {
        app.palette().set(app.palette().get() == Palette.DARK ? Palette.LIGHT : Palette.DARK);
        app.prefer(Theme.PREFERENCE, app.palette().get().name());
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
        // Only while it is open, because a disabled item's keys do nothing.
        query.showingProperty()
                .subscribe(showing -> query.getItems().forEach(item -> item.setDisable(showing && editor().isEmpty())));
        MenuBar bar = named("menus", new MenuBar(menus.values().toArray(Menu[]::new)));
        bar.setUseSystemMenuBar(true);
        return bar;
    }

    Node toolBar() {
        Button theme = named("theme", iconButton(Feather.MOON, "Switch between light and dark", this::switchTheme));
        theme.graphicProperty()
                .bind(app.palette().map(palette -> new FontIcon(palette == Palette.DARK ? Feather.SUN : Feather.MOON)));
        HBox bar = styled(row(picker, spacer()), "top-bar");
        List<Button> tools = List.of(
                tool("query", "Query", Feather.TERMINAL, view -> view.query("")),
                tool("import", "Import", Feather.FILE_PLUS, ConnectionView::importFiles),
                tool("load", "Load data", Feather.DOWNLOAD, ConnectionView::load),
                tool("upload", "Upload", Feather.UPLOAD_CLOUD, ConnectionView::upload),
                tool("downsample", "Downsample", Feather.FILTER, view -> view.downsample(Optional.empty())),
                tool("train", "Train", Feather.CPU, ConnectionView::trainForm));
        // In a narrow window the tools keep only their icons.
        tools.forEach(tool -> tool.contentDisplayProperty()
                .bind(bar.sceneProperty()
                        .flatMap(Scene::widthProperty)
                        .map(width -> width.doubleValue() < 1240 ? ContentDisplay.GRAPHIC_ONLY : ContentDisplay.LEFT)
                        .orElse(ContentDisplay.LEFT)));
        bar.getChildren().addAll(tools);
        bar.getChildren().add(theme);
        return bar;
    }

    private Button tool(String id, String title, Ikon icon, Consumer<ConnectionView> action) {
        Button tool = named("open-" + id, button(title, icon, () -> action.accept(site.get())));
        tool.setTooltip(new Tooltip(title));
        return tool;
    }
}
