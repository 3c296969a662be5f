package forager.ui;

import static forager.ui.common.Controls.menuItem;
import static forager.ui.common.Controls.named;
import static java.util.Objects.requireNonNull;

import forager.app.SavedQueries;
import forager.app.Workbench;
import forager.core.job.Work;
import forager.core.sql.TableName;
import forager.feature.catalog.CatalogSearch;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.present.chart.Palette;
import forager.ui.adding.AddDataViewModel;
import forager.ui.common.AppContext;
import forager.ui.common.TableSection;
import forager.ui.query.EditorCommand;
import forager.ui.query.QueryView;
import forager.ui.table.TableTabView;
import forager.ui.tabs.OpenTab;
import forager.ui.tabs.TabArea;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.Region;

/** What the window can be told to do, as menus and as a palette. */
record Commands(Workspace workspace, Frame frame, Runnable quit) {
    static final String SEARCH_KEYS = "Shortcut+K";
    static final String QUERY_KEYS = "Shortcut+T";

    private static final String QUERY_MENU = "Query";
    private static final List<String> MENUS = List.of("File", QUERY_MENU, "Data", "View", "Help");
    private static final int MAX_NAMES = 40;

    private Command command(String menu, String title, String keys, Consumer<ConnectionScreens> action) {
        return new Command(menu, title, keys, () -> action.accept(workspace.current.get()));
    }

    private Command onTab(String menu, String title, String keys, Consumer<OpenTab> action) {
        return new Command(
                menu, title, keys, () -> workspace.tabs.selected().get().ifPresent(action));
    }

    private Optional<QueryView> editor() {
        return workspace.tabs.selected().get().flatMap(QueryTabs::editorOf);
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
        AppContext app = workspace.app;
        TabArea tabs = workspace.tabs;
        List<Command> all = new ArrayList<>(List.of(
                command("File", "New query", QUERY_KEYS, screens -> screens.query("")),
                command("File", "Open a script…", "Shortcut+O", ConnectionScreens::openScripts),
                command("File", "Open a dashboard…", "", ConnectionScreens::openDashboards),
                command("File", "Open a pipeline…", "", ConnectionScreens::openPipelines),
                command("File", "Open the example pipeline", "", ConnectionScreens::examplePipeline),
                new Command("File", "Connect to a cluster…", "", () -> workspace.edit(Optional.empty())),
                command("File", "Edit the connection…", "", ConnectionScreens::editConnection),
                command("File", "Delete the connection…", "", ConnectionScreens::deleteConnection),
                onTab("File", "Close the tab", "Shortcut+W", tab -> tabs.requestClose(List.of(tab))),
                onTab("File", "Close the other tabs", "", tabs::requestCloseOthers),
                new Command("File", "Quit", "Shortcut+Q", quit),
                new Command("View", "Search tables, columns and commands…", SEARCH_KEYS, this::openPalette),
                new Command("View", "Catalog", "Shortcut+1", () -> frame.sideBar.focus(SideBar.Page.DATA)),
                new Command(
                        "View", "Saved work and packs", "Shortcut+2", () -> frame.sideBar.focus(SideBar.Page.SAVED)),
                new Command("View", "Storage", "Shortcut+3", () -> frame.sideBar.focus(SideBar.Page.STORAGE)),
                new Command("View", "Jobs", "Shortcut+J", frame::toggleJobs),
                new Command("View", "Open what the last job made", "Shortcut+Shift+J", workspace.notice::follow),
                new Command("View", "Between the side bar and the tab", "F6", frame::focusOtherPane),
                new Command("View", "Next tab", "Shortcut+Page Down", () -> tabs.step(1)),
                new Command("View", "Previous tab", "Shortcut+Page Up", () -> tabs.step(-1)),
                onTab("View", "Rename the tab…", "F2", tabs::askToRename),
                onTab("View", "Move the tab to the other side", "Shortcut+Back Slash", tabs::moveToOtherSide),
                new Command("View", "Switch between light and dark", "", this::switchTheme),
                new Command("Help", "Getting started", "F1", () -> Guide.show(app)),
                new Command("Help", "Show the log", "", () -> About.showLog(app)),
                new Command("Help", "Export diagnostics…", "", () -> About.exportDiagnostics(app)),
                new Command("Help", "About Forager", "", () -> About.open(app))));
        for (ScreenType type : workspace.local().screens.all) {
            type.menu().ifPresent(entry -> all.add(new Command("Data", entry.title(), entry.keys(), () -> open(type))));
        }
        all.add(command(
                "Data",
                "Import files as a table",
                "Shortcut+I",
                screens -> screens.addData(AddDataViewModel::useTable)));
        all.add(command(
                "Data",
                "Load a pack's files",
                "Shortcut+L",
                screens -> screens.addData(model -> model.usePack(Optional.empty()))));
        List<TableSection> sections = List.of(TableSection.values());
        for (TableSection section : sections) {
            all.add(onTab("Data", "This table: " + section.title(), "Alt+" + (sections.indexOf(section) + 1), tab -> {
                if (tab.view() instanceof TableTabView table) {
                    table.turnTo(section);
                }
            }));
        }
        all.sort(Comparator.comparing(command -> MENUS.indexOf(command.group())));
        return all;
    }

    void open(ScreenType type) {
        if (type.id().equals("downsample")) {
            workspace.current.get().downsampleLike(workspace.lastChosen());
        } else {
            workspace.current.get().open(List.of(type.id()));
        }
    }

    void openPalette() {
        List<Command> all = new ArrayList<>(editor().isPresent() ? inMenus() : general());
        for (ConnectionScreens each : workspace.connections) {
            all.add(new Command("Connection", each.connection.title(), "", () -> each.databases("")));
            all.add(new Command("Connection", "New query on " + each.connection.title(), "", () -> each.query("")));
            each.catalog.freshenIndex();
        }
        ObservableList<Command> commands = FXCollections.observableArrayList(all);
        for (Pack pack : workspace.packs.value().map(Packs::all).orElse(List.of())) {
            commands.add(command(pack.name(), "Overview: " + pack.title(), "", screens -> screens.overview(pack)));
            pack.explorations()
                    .forEach(each -> commands.add(command(
                            pack.name(), each.title(), "", screens -> screens.exploration(pack, each, Map.of()))));
        }
        Workbench workbench = workspace.app.workbench();
        Work<List<Command>> saved = progress -> Stream.concat(
                        workbench.dashboards().all().stream()
                                .map(each -> command(
                                        "Saved dashboard",
                                        each.title(),
                                        "",
                                        screens -> screens.dashboard(each.file()))),
                        workbench.savedQueries().all().stream()
                                .map(file -> command(
                                        "Saved query", SavedQueries.nameOf(file), "", screens -> screens.script(file))))
                .toList();
        workspace.app.scope().runMinor("Listing what is saved", saved, found -> commands.addAll(0, found));
        CommandPalette.open(workspace.app.dialogs(), commands, this::names);
    }

    /** The tables and columns that match, with those of the current connection first. */
    private List<Command> names(String typed) {
        List<Command> found = new ArrayList<>();
        for (ConnectionScreens screens :
                workspace.connections.sorted(Comparator.comparing(each -> !each.equals(workspace.current.get())))) {
            String where = " on " + screens.connection.title();
            for (CatalogSearch.Hit hit :
                    screens.catalog.search(typed, MAX_NAMES).best()) {
                if (hit.tableName().isEmpty()) {
                    found.add(new Command(
                            "Database" + where, hit.database(), "", () -> screens.databases(hit.database())));
                    continue;
                }
                TableName table = hit.tableName().get();
                found.add(hit.column()
                        .map(column -> new Command(
                                "Column of " + table + where,
                                column.name(),
                                "",
                                () -> screens.table(table, TableSection.COLUMNS)))
                        .orElseGet(
                                () -> new Command("Table" + where, table.toString(), "", () -> screens.table(table))));
            }
        }
        return found;
    }

    void switchTheme() {
        AppContext app = workspace.app;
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
        bar.setMinWidth(Region.USE_PREF_SIZE);
        return bar;
    }
}
