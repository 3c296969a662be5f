package forager.ui;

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
import forager.store.BlobPath;
import forager.store.StorageEntry;
import forager.ui.adding.AddDataView;
import forager.ui.adding.AddDataViewModel;
import forager.ui.catalog.CatalogViewModel;
import forager.ui.catalog.DatabasesView;
import forager.ui.common.AppContext;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Navigator;
import forager.ui.common.Scope;
import forager.ui.common.TableSection;
import forager.ui.common.TaskView;
import forager.ui.common.ViewContext;
import forager.ui.downsample.DownsampleView;
import forager.ui.explore.ExplorationView;
import forager.ui.learn.TrainView;
import forager.ui.storage.BrowserView;
import forager.ui.table.TableTabView;
import forager.ui.tabs.OpenTab;
import forager.ui.tabs.TabKey;
import forager.ui.transform.TransformView;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/** Opens one connection's screens, among the tabs of all. */
final class ConnectionScreens implements Navigator {
    final ConnectionContext connection;
    final ViewContext context;
    final CatalogViewModel catalog;
    final ScreenRegistry screens;
    final QueryTabs queries;

    private final Workspace workspace;
    private final AppContext app;
    private final Scope scope;
    /** Once the connection has been edited, what is left of its jobs leads there. */
    private Optional<ConnectionScreens> edited = Optional.empty();

    /** @param saved empty for Local */
    ConnectionScreens(Workspace workspace, Optional<SavedConnection> saved) {
        this.workspace = workspace;
        this.app = workspace.app;
        this.scope = app.scope().child();
        this.connection = new ConnectionContext(
                scope, app.settings(), saved, app.workbench().warehouse(saved));
        this.context = new ViewContext(app, connection, this, scope);
        this.catalog = new CatalogViewModel(scope, connection, app.workbench().indexer(saved));
        Wiring wiring =
                new Wiring(app, connection, () -> workspace.local().connection.tablesChanged());
        this.screens = new ScreenRegistry(wiring, workspace.packs, catalog);
        this.queries = new QueryTabs(workspace, context, wiring);
    }

    String name() {
        return connection.warehouse().name();
    }

    private Optional<Node> open(String... words) {
        return open(List.of(words));
    }

    /**
     * Brings a tab forward, and makes it first if need be.
     *
     * @param words a screen's id, and then its arguments
     */
    Optional<Node> open(List<String> words) {
        if (scope.isClosed()) {
            return edited.flatMap(heir -> heir.open(words));
        }
        AtomicReference<@Nullable OpenTab> opened = new AtomicReference<>();
        workspace.tabs.arrange(() -> tabFor(words).ifPresent(tab -> {
            opened.set(tab);
            workspace.tabs.bringForward(tab);
        }));
        workspace.tabs.focus();
        return Optional.ofNullable(opened.get()).map(OpenTab::view);
    }

    /** Adds it if it is not open. Empty if the words no longer name anything. */
    Optional<OpenTab> tabFor(List<String> words) {
        List<String> arguments = words.subList(1, words.size());
        return screens.all.stream()
                .filter(type -> type.id().equals(words.get(0)) && type.arguments() == arguments.size())
                .findFirst()
                .flatMap(type -> type.page()
                        .apply(arguments)
                        .map(page -> workspace
                                .tabs
                                .find(new TabKey(name(), words), page.subject())
                                .orElseGet(() -> add(words, type.icon(), page))));
    }

    private OpenTab add(List<String> words, Ikon icon, ScreenType.Page page) {
        OpenTab tab = new OpenTab(context.in(scope.child()), words, page.subject(), icon, page.title(), page.view());
        tab.whenMade(view -> {
            if (view instanceof TaskView form) {
                workspace.tasks.watch(tab, form);
            }
        });
        workspace.tabs.add(tab);
        return tab;
    }

    /** Fills in a form as it was before the connection was edited. */
    void takeOverForm(OpenTab old) {
        old.madeView()
                .filter(TaskView.class::isInstance)
                .ifPresent(form ->
                        tabFor(old.key.words()).ifPresent(tab -> ((TaskView) tab.view()).fillFrom((TaskView) form)));
    }

    private <V> Optional<V> open(Class<V> view, String... words) {
        return open(words).map(view::cast);
    }

    /** Stops sharing its warehouse, so that a connection of the same name gets a new one. */
    void release() {
        connection.saved().ifPresent(app.workbench()::forget);
    }

    /** For a connection that has been edited or deleted. Its jobs run to their end, and then its sessions are closed. */
    void retire(Optional<ConnectionScreens> heir) {
        edited = heir;
        catalog.stopIndexing();
        scope.closeWithoutCancelling();
        // The window's scope, because a pipeline in another connection's tab may be using this one.
        Scope window = app.scope();
        window.whenIdle(() -> window.inBackground("Closing the connection", connection.warehouse()::close));
    }

    @Override
    public void databases(String selected) {
        open(DatabasesView.class, "databases").ifPresent(view -> view.select(selected));
    }

    @Override
    public void editConnection() {
        connection.saved().ifPresent(saved -> workspace.edit(Optional.of(saved)));
    }

    @Override
    public void deleteConnection() {
        connection.saved().ifPresent(workspace::askToDelete);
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
        table(table, view -> {});
    }

    private void table(TableName table, Consumer<TableTabView> then) {
        open(TableTabView.class, "table", table.database(), table.table()).ifPresent(then);
    }

    @Override
    public void table(TableName table, TableSection section) {
        table(table, view -> view.show(section));
    }

    @Override
    public void partition(TableName table, Partition partition) {
        table(table, view -> view.showRowsOf(partition));
    }

    @Override
    public void explore(TableName table, Partition partition) {
        table(table, view -> view.explore().showOnly(partition));
    }

    @Override
    public void explore(TableName table, String column) {
        table(table, view -> view.explore().showColumn(column));
    }

    @Override
    public void localTable(TableName table) {
        workspace.local().table(table);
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
        scope.runMinor("Explore the result", progress -> store.begin(name(), query), this::dashboard);
    }

    @Override
    public void script(Path file) {
        queries.open(file);
    }

    @Override
    public void savedChanged() {
        workspace.savedRevision.set(workspace.savedRevision.get() + 1);
    }

    @Override
    public void trainOnLocal(TableName table) {
        workspace.local().train(table);
    }

    @Override
    public void addData(List<Path> files) {
        addData(model -> model.choose(files));
    }

    @Override
    public void load(Pack pack) {
        addData(model -> model.usePack(Optional.of(pack)));
    }

    void addData(Consumer<AddDataViewModel> then) {
        open(AddDataView.class, "add-data").ifPresent(view -> then.accept(view.model));
        workspace.tabs.focus();
    }

    @Override
    public void storage(StorageEntry entry, BlobPath folder) {
        open(BrowserView.class, "storage", entry.name()).ifPresent(view -> view.model.open(folder));
    }

    /** For the table or the pack that a tab or a line of the tree is of, if it is of one. */
    void downsampleLike(List<String> chosen) {
        String screen = chosen.isEmpty() ? "" : chosen.get(0);
        Optional<Pack> pack = screen.equals("overview") || screen.equals("exploration")
                ? workspace.packs.value().stream()
                        .flatMap(all -> all.all().stream())
                        .filter(each -> each.name().equals(chosen.get(1))
                                && each.sample().isPresent())
                        .findFirst()
                : Optional.empty();
        if (screen.equals("table") || screen.equals("steps")) {
            downsample(new TableName(chosen.get(1), chosen.get(2)));
        } else {
            pack.ifPresentOrElse(this::downsample, () -> open("downsample"));
        }
    }

    @Override
    public void downsample(Pack pack) {
        open(DownsampleView.class, "downsample").ifPresent(view -> view.model.usePack(pack));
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
        workspace.local().train(request);
    }

    @Override
    public void model(ModelFile model) {
        open("model", model.path().toString());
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
    public void insert(String text) {
        queries.insert(text);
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
        workspace.packs.retry();
    }
}
