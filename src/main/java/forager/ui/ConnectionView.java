package forager.ui;

import static forager.ui.common.Controls.fixedTab;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.app.SavedConnection;
import forager.core.home.Examples;
import forager.core.job.Work;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.feature.cube.Subject;
import forager.feature.dashboard.DashboardStore;
import forager.feature.learn.ModelFile;
import forager.feature.learn.TrainRequest;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.store.BlobPath;
import forager.store.StorageEntry;
import forager.ui.catalog.CatalogView;
import forager.ui.catalog.CatalogViewModel;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.common.Scope;
import forager.ui.common.ViewContext;
import forager.ui.explore.ExplorationView;
import forager.ui.learn.TrainView;
import forager.ui.packs.PacksView;
import forager.ui.saved.SavedView;
import forager.ui.storage.BrowserView;
import forager.ui.storage.ContainersView;
import forager.ui.table.TableTabView;
import forager.ui.transform.TransformView;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One connection's side bar and tabs. They stay as they are while another connection is shown. */
final class ConnectionView extends SplitPane implements Navigator {
    final ConnectionContext connection;
    final ConnectionTabs tabs;
    final ScreenRegistry screens;
    private final AppContext app;
    private final Scope scope;
    private final AsyncState<Packs> packs;
    private final Supplier<ConnectionView> local;
    private final Runnable showLocal;
    private final TabPane side;
    private final SavedView saved;
    private final QueryTabs queries;
    private boolean restoring;
    private boolean restored;

    ConnectionView(
            AppContext app,
            Optional<SavedConnection> saved,
            AsyncState<Packs> packs,
            Supplier<ConnectionView> local,
            Runnable showLocal) {
        this.app = app;
        this.scope = app.scope().child();
        this.connection = new ConnectionContext(
                scope, app.settings(), saved, app.workbench().warehouse(saved));
        this.packs = packs;
        this.local = local;
        this.showLocal = showLocal;
        ViewContext context = new ViewContext(app, connection, this, scope);
        this.tabs = new ConnectionTabs(context);
        this.screens = new ScreenRegistry(
                app, connection, packs, () -> local.get().connection.tablesChanged());
        this.queries = new QueryTabs(context, tabs, screens);
        ContainersView containers = new ContainersView(context, screens.wiring::store);
        Tab storage = fixedTab("Storage", containers);
        storage.setOnSelectionChanged(event -> containers.shown());
        Tab catalog = fixedTab("Catalog", new CatalogView(new CatalogViewModel(scope, connection), this));
        this.saved = screens.saved(context);
        Tab savedList = fixedTab("Saved", this.saved);
        savedList.setOnSelectionChanged(event -> this.saved.refresh());
        Tab packList = fixedTab("Packs", new PacksView(context, packs));
        this.side = styled(
                spoken("Side bar", new TabPane(catalog, packList, storage, savedList)), "side-bar", Styles.DENSE);
        Node nothingOpen = Placeholders.empty(
                Feather.COMPASS, "Nothing is open", "Choose a table in the catalog, or an exploration under Packs.");
        VBox left = new VBox(growing(side), new Guide(context, this::open));
        getItems().addAll(left, new StackPane(tabs, shownIf(Bindings.isEmpty(tabs.getTabs()), nothingOpen)));
        setDividerPositions(0.215);
        setResizableWithParent(left, false);
        scope.own(packs.state().subscribe(state -> restoreTabs()));
    }

    /** Once, when the packs have been read. The overview comes first, and the other tabs wait for its first chart. */
    private void restoreTabs() {
        if (restoring || packs.value().isEmpty()) {
            return;
        }
        restoring = true;
        String last = app.settings().preference(tabsPreference(), "");
        if (last.isBlank() || last.lines().anyMatch(line -> line.endsWith("overview " + Packs.WALKTHROUGH))) {
            tabs.keepingSelection(() -> open("overview", Packs.WALKTHROUGH));
        } else {
            connection.markSettled();
        }
        connection.whenSettled(() -> {
            tabs.restore(last, this::open);
            queries.restore(() -> {
                tabs.arrange(last);
                restored = true;
            });
        });
    }

    Optional<Node> open(String... words) {
        return open(List.of(words));
    }

    /** @param words a screen's id, and then its arguments */
    private Optional<Node> open(List<String> words) {
        List<String> arguments = words.subList(1, words.size());
        for (ScreenType type : screens.all) {
            if (type.id().equals(words.get(0)) && type.arguments() == arguments.size()) {
                return type.page().apply(arguments).map(page -> tabs.show(words, type.icon(), page));
            }
        }
        return Optional.empty();
    }

    private <V> Optional<V> open(Class<V> view, String... words) {
        return open(words).map(view::cast);
    }

    private String tabsPreference() {
        return "tabs/" + connection.warehouse().name();
    }

    /** As a preference; none if the last launch's tabs have not been opened yet. */
    Map<String, String> openTabs() {
        return restored ? Map.of(tabsPreference(), tabs.describe()) : Map.of();
    }

    void focusSideBar(int tab) {
        side.getSelectionModel().select(tab);
        side.requestFocus();
    }

    /**
     * For a connection that has been edited or deleted. Its jobs run to their end, and then its sessions are closed. The
     * tabs come back under whichever connection takes its name.
     */
    void retire() {
        openTabs().forEach(app.settings()::prefer);
        scope.closeWithoutCancelling();
        connection.saved().ifPresent(app.workbench()::forget);
        // The window's scope, because a pipeline in another connection's tab may be using this one.
        Scope window = app.scope();
        window.whenIdle(() -> window.inBackground("Closing the connection", connection.warehouse()::close));
    }

    @Override
    public void overview(Pack pack) {
        open("overview", pack.name());
    }

    @Override
    public void exploration(Pack pack, Exploration exploration, Map<String, String> values) {
        open(ExplorationView.class, "exploration", pack.name(), exploration.name())
                .ifPresent(view -> view.model.open(values));
    }

    @Override
    public void table(TableName table) {
        open("table", table.database(), table.table());
    }

    @Override
    public void partition(TableName table, Partition partition) {
        open(TableTabView.class, "table", table.database(), table.table())
                .ifPresent(view -> view.showRowsOf(partition));
    }

    @Override
    public void localTable(TableName table) {
        showLocal.run();
        local.get().table(table);
    }

    @Override
    public void dashboard(Path file) {
        open("dashboard", file.toString());
    }

    void openDashboards() {
        app.dialogs().files("The dashboard's file").forEach(this::dashboard);
    }

    @Override
    public void explore(Subject query) {
        DashboardStore store = app.workbench().dashboards();
        scope.runMinor(
                "Explore the result",
                progress -> store.begin(connection.warehouse().name(), query),
                this::dashboard);
    }

    @Override
    public void script(Path file) {
        queries.open(file);
    }

    @Override
    public void savedChanged() {
        saved.refresh();
    }

    @Override
    public void trainOnLocal(TableName table) {
        showLocal.run();
        local.get().train(table);
    }

    @Override
    public void load() {
        open("load");
    }

    @Override
    public void storage(StorageEntry entry, BlobPath folder) {
        open(BrowserView.class, "storage", entry.name()).ifPresent(view -> view.model.open(folder));
    }

    @Override
    public void downsamplePack() {
        open("downsample");
    }

    @Override
    public void downsample(TableName table) {
        open("downsample", table.database(), table.table());
    }

    @Override
    public void train(TableName table) {
        open(TrainView.class, "train").ifPresent(view -> view.model.useTable(table));
    }

    @Override
    public void train(TrainRequest request) {
        open(TrainView.class, "train").ifPresent(view -> view.model.start(request));
    }

    @Override
    public void trainOnLocal(TrainRequest request) {
        showLocal.run();
        local.get().train(request);
    }

    @Override
    public void model(ModelFile model) {
        var page = new ScreenType.Page(model.path(), model.card().title(), tab -> screens.model(tab, model));
        tabs.show(List.of(), Feather.TARGET, page);
    }

    @Override
    public void steps(TableName table) {
        open("steps", table.database(), table.table());
    }

    @Override
    public void transform(TableName table) {
        open(TransformView.class, "transform").ifPresent(view -> view.model.useTable(table));
    }

    void openPipelines() {
        app.dialogs().files("The pipeline's JSON file").forEach(file -> open("pipeline", file.toString()));
    }

    void examplePipeline() {
        Path folder = app.workbench().examplesFolder();
        Work<Path> copying = progress -> Examples.copyTo(folder).resolve(Examples.PIPELINE);
        scope.runMinor("Copying the examples", copying, file -> open("pipeline", file.toString()));
    }

    @Override
    public void query(String text) {
        queries.open(text);
    }

    @Override
    public void openScripts() {
        openScripts(app.dialogs().files("The scripts to open"));
    }

    void openScripts(List<Path> scripts) {
        scripts.forEach(queries::open);
    }

    @Override
    public void packsChanged() {
        packs.retry();
    }
}
