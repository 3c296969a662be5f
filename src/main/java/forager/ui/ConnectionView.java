package forager.ui;

import static forager.ui.common.Controls.fixedTab;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.home.Examples;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.feature.learn.ModelFile;
import forager.feature.learn.TrainRequest;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.store.BlobPath;
import forager.store.StorageEntry;
import forager.ui.catalog.CatalogView;
import forager.ui.catalog.CatalogViewModel;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Milestone;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.downsample.DownsampleView;
import forager.ui.downsample.DownsampleViewModel;
import forager.ui.explore.ExplorationView;
import forager.ui.explore.ExplorationViewModel;
import forager.ui.explore.OverviewView;
import forager.ui.explore.OverviewViewModel;
import forager.ui.importing.ImportView;
import forager.ui.importing.ImportViewModel;
import forager.ui.learn.ModelView;
import forager.ui.learn.TrainView;
import forager.ui.learn.TrainViewModel;
import forager.ui.learn.UseViewModel;
import forager.ui.load.LoadView;
import forager.ui.load.LoadViewModel;
import forager.ui.packs.PacksView;
import forager.ui.pipeline.PipelineView;
import forager.ui.steps.StepsView;
import forager.ui.steps.StepsViewModel;
import forager.ui.storage.BrowserView;
import forager.ui.storage.BrowserViewModel;
import forager.ui.storage.ContainersView;
import forager.ui.table.TableTabView;
import forager.ui.table.TableViewModel;
import forager.ui.transform.TransformView;
import forager.ui.transform.TransformViewModel;
import forager.ui.upload.UploadView;
import forager.ui.upload.UploadViewModel;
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
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** One connection's side bar and tabs. They stay as they are while another connection is shown. */
final class ConnectionView extends SplitPane implements Navigator {
    private final ConnectionContext site;
    private final AsyncState<Packs> packs;
    private final Supplier<ConnectionView> local;
    private final Runnable showLocal;
    private final ConnectionTabs shelf = new ConnectionTabs();
    private final TabPane side;
    private final QueryTabs queries;
    private boolean greeted;
    private boolean restored;

    ConnectionView(
            ConnectionContext site, AsyncState<Packs> packs, Supplier<ConnectionView> local, Runnable showLocal) {
        this.site = site;
        this.packs = packs;
        this.local = local;
        this.showLocal = showLocal;
        this.queries = new QueryTabs(site, this, shelf.tabs);

        ContainersView containers = new ContainersView(site, this);
        Tab storage = fixedTab("Storage", containers);
        storage.setOnSelectionChanged(event -> containers.shown());
        this.side = styled(
                new TabPane(
                        fixedTab("Catalog", new CatalogView(new CatalogViewModel(site), this)),
                        fixedTab("Packs", new PacksView(site, packs, this)),
                        storage),
                "side-bar",
                Styles.DENSE);
        side.setAccessibleText("Side bar");
        Node nothingOpen = Placeholders.empty(
                Feather.COMPASS, "Nothing is open", "Choose a table in the catalog, or an exploration under Packs.");
        VBox left = new VBox(
                growing(side),
                new Guide(
                        site.app(),
                        Map.of(
                                Milestone.LOAD,
                                this::load,
                                Milestone.EXPLORE,
                                () -> packs.value().ifPresent(all -> overview(all.get(Packs.WALKTHROUGH))),
                                Milestone.SAMPLE,
                                () -> downsample(Optional.empty()),
                                Milestone.TRAIN,
                                this::trainForm)));
        getItems()
                .addAll(left, new StackPane(shelf.tabs, shownIf(Bindings.isEmpty(shelf.tabs.getTabs()), nothingOpen)));
        setDividerPositions(0.215);
        setResizableWithParent(left, false);
        packs.value().ifPresent(this::greet);
        packs.whenDone(this::greet);
    }

    private void greet(Packs all) {
        if (greeted) {
            return;
        }
        greeted = true;
        Optional<Tab> chosen =
                Optional.ofNullable(shelf.tabs.getSelectionModel().getSelectedItem());
        String last = site.app().settings().get().preference(tabsPreference()).orElse("");
        if (last.isBlank() || last.lines().anyMatch(line -> line.endsWith("overview " + Packs.WALKTHROUGH))) {
            overview(all.get(Packs.WALKTHROUGH));
            chosen.ifPresent(shelf.tabs.getSelectionModel()::select);
        } else {
            site.settled().complete(true);
        }
        var unused = site.settled().thenRun(() -> {
            shelf.restore(last, words -> reopen(all, words));
            queries.restore(() -> {
                shelf.arrange(last);
                restored = true;
            });
        });
    }

    private void reopen(Packs all, List<String> words) {
        Optional<Pack> pack = all.all().stream()
                .filter(each -> words.size() > 1 && each.name().equals(words.get(1)))
                .findFirst();
        switch (words.get(0) + "/" + words.size()) {
            case "overview/2" -> pack.ifPresent(this::overview);
            case "exploration/3" ->
                pack.ifPresent(found -> found.explorations().stream()
                        .filter(each -> each.name().equals(words.get(2)))
                        .forEach(each -> exploration(found, each, Map.of())));
            case "table/3" -> table(new TableName(words.get(1), words.get(2)), Optional.empty());
            case "steps/3" -> steps(new TableName(words.get(1), words.get(2)));
            case "downsample/3" -> downsample(Optional.of(new TableName(words.get(1), words.get(2))));
            case "downsample/1" -> downsample(Optional.empty());
            case "storage/2" ->
                site.app().settings().get().storageEntry(words.get(1)).ifPresent(entry -> storage(entry, entry.root()));
            case "pipeline/2" -> pipeline(Path.of(words.get(1)));
            case "load/1" -> load();
            case "import/1" -> importFiles();
            case "upload/1" -> upload();
            case "train/1" -> trainForm();
            case "transform/1" -> transform(Optional.empty());
            default -> {}
        }
    }

    private String tabsPreference() {
        return "tabs/" + site.warehouse().name();
    }

    /** As a preference; none if the last launch's tabs have not been opened yet. */
    Map<String, String> openTabs() {
        return restored ? Map.of(tabsPreference(), shelf.describe()) : Map.of();
    }

    ConnectionContext site() {
        return site;
    }

    ConnectionTabs shelf() {
        return shelf;
    }

    void focusSideBar(int tab) {
        side.getSelectionModel().select(tab);
        side.requestFocus();
    }

    /** For when the connection has been edited or deleted. The tabs come back under whichever takes its name. */
    void retire() {
        openTabs().forEach(site.app()::prefer);
        shelf.tabs.getTabs().stream()
                .map(Tab::getContent)
                .filter(PipelineView.class::isInstance)
                .forEach(view -> ((PipelineView) view).dispose());
        queries.retire();
    }

    @SuppressWarnings("TypeParameterUnusedInFormals")
    private <V extends Node> V show(List<String> words, String title, Ikon icon, Supplier<V> view) {
        return shelf.show(words, words, title, icon, view);
    }

    private static List<String> words(String kind, TableName table) {
        return List.of(kind, table.database(), table.table());
    }

    @Override
    public void overview(Pack pack) {
        String title = pack.name().equals(Packs.WALKTHROUGH) ? "Overview" : pack.title();
        shelf.show(
                pack,
                List.of("overview", pack.name()),
                title,
                Feather.GRID,
                () -> new OverviewView(new OverviewViewModel(site, pack), this));
    }

    @Override
    public void exploration(Pack pack, Exploration exploration, Map<String, String> values) {
        ExplorationView view = shelf.show(
                exploration,
                List.of("exploration", pack.name(), exploration.name()),
                exploration.title(),
                Feather.BAR_CHART_2,
                () -> new ExplorationView(new ExplorationViewModel(site, pack, exploration)));
        view.model().open(values);
    }

    @Override
    public void table(TableName table, Optional<Partition> partition) {
        TableTabView view = show(
                words("table", table),
                table.table(),
                Feather.COLUMNS,
                () -> new TableTabView(new TableViewModel(site, table), this));
        partition.ifPresent(view::showRowsOf);
    }

    @Override
    public void load() {
        packs.value()
                .ifPresent(all -> show(
                        List.of("load"),
                        "Load data",
                        Feather.DOWNLOAD,
                        () -> new LoadView(new LoadViewModel(site, all), this)));
    }

    void importFiles() {
        show(List.of("import"), "Import", Feather.FILE_PLUS, () -> new ImportView(new ImportViewModel(site), this));
    }

    void upload() {
        show(List.of("upload"), "Upload", Feather.UPLOAD_CLOUD, () -> new UploadView(new UploadViewModel(site)));
    }

    @Override
    public void storage(StorageEntry entry, BlobPath folder) {
        BrowserView view = shelf.show(
                entry,
                List.of("storage", entry.name()),
                entry.name(),
                Feather.CLOUD,
                () -> new BrowserView(new BrowserViewModel(site.app(), entry)));
        view.model().open(folder);
    }

    @Override
    public void downsample(Optional<TableName> table) {
        packs.value()
                .ifPresent(all -> show(
                        table.map(name -> words("downsample", name)).orElse(List.of("downsample")),
                        table.map(name -> "Downsample " + name.table()).orElse("Downsample"),
                        Feather.FILTER,
                        () -> new DownsampleView(new DownsampleViewModel(site, all, table), this)));
    }

    Optional<TrainViewModel> trainForm() {
        return packs.value()
                .map(all -> this.<TrainView>show(
                                List.of("train"),
                                "Train",
                                Feather.CPU,
                                () -> new TrainView(new TrainViewModel(site, all), this))
                        .model());
    }

    @Override
    public void train(TableName table) {
        trainForm().ifPresent(form -> form.useTable(table));
    }

    @Override
    public void train(TrainRequest request) {
        trainForm().ifPresent(form -> form.start(request));
    }

    @Override
    public void model(ModelFile model) {
        shelf.show(
                model.path(),
                List.of(),
                model.card().title(),
                Feather.TARGET,
                () -> new ModelView(new UseViewModel(site, model, this), this));
    }

    @Override
    public void steps(TableName table) {
        show(
                words("steps", table),
                "Steps on " + table.table(),
                Feather.LIST,
                () -> new StepsView(new StepsViewModel(site, table, this), this));
    }

    @Override
    public void transform(Optional<TableName> table) {
        TransformView view = show(
                List.of("transform"),
                "Transform",
                Feather.CODE,
                () -> new TransformView(new TransformViewModel(site, this), this));
        table.ifPresent(view.model()::useTable);
    }

    void openPipelines() {
        site.app().dialogs().files("The pipeline's JSON file").forEach(this::pipeline);
    }

    void examplePipeline() {
        site.app()
                .runMinor(
                        "Copying the examples",
                        progress -> Examples.copyTo(site.app().workbench().examplesFolder())
                                .resolve(Examples.PIPELINE),
                        this::pipeline);
    }

    private void pipeline(Path file) {
        show(
                List.of("pipeline", file.toString()),
                String.valueOf(file.getFileName()),
                Feather.CALENDAR,
                () -> new PipelineView(site, file));
    }

    @Override
    public void query(String text) {
        queries.open(text);
    }

    @Override
    public void openScripts() {
        openScripts(site.app().dialogs().files("The scripts to open"));
    }

    void openScripts(List<Path> scripts) {
        queries.open(scripts);
    }

    @Override
    public void packsChanged() {
        packs.retry();
    }

    @Override
    public void localTable(TableName table) {
        showLocal.run();
        local.get().table(table, Optional.empty());
    }

    @Override
    public void localTablesChanged() {
        local.get().site.tablesChanged();
    }
}
