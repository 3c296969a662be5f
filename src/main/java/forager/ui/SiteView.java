package forager.ui;

import static forager.ui.common.Controls.fixedTab;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.learn.ModelFile;
import forager.learn.TrainRequest;
import forager.pack.Exploration;
import forager.pack.Pack;
import forager.pack.Packs;
import forager.script.TableName;
import forager.storage.BlobPath;
import forager.storage.StorageEntry;
import forager.ui.catalog.CatalogModel;
import forager.ui.catalog.CatalogView;
import forager.ui.common.Disposable;
import forager.ui.common.Placeholders;
import forager.ui.common.Request;
import forager.ui.common.Screens;
import forager.ui.common.Site;
import forager.ui.downsample.DownsampleModel;
import forager.ui.downsample.DownsampleView;
import forager.ui.explore.ExplorationModel;
import forager.ui.explore.ExplorationView;
import forager.ui.explore.OverviewModel;
import forager.ui.explore.OverviewView;
import forager.ui.importing.ImportModel;
import forager.ui.importing.ImportView;
import forager.ui.learn.ModelView;
import forager.ui.learn.TrainModel;
import forager.ui.learn.TrainView;
import forager.ui.learn.UseModel;
import forager.ui.load.LoadModel;
import forager.ui.load.LoadView;
import forager.ui.packs.PacksView;
import forager.ui.pipeline.PipelineView;
import forager.ui.steps.StepsModel;
import forager.ui.steps.StepsView;
import forager.ui.storage.BrowserModel;
import forager.ui.storage.BrowserView;
import forager.ui.storage.ContainersView;
import forager.ui.table.TableModel;
import forager.ui.table.TableScreen;
import forager.ui.transform.TransformModel;
import forager.ui.transform.TransformView;
import forager.ui.upload.UploadModel;
import forager.ui.upload.UploadView;
import forager.warehouse.Partition;
import forager.workspace.Examples;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One connection's side bar and tabs. They stay as they are while another connection is shown. */
final class SiteView extends SplitPane implements Screens {
    private final Site site;
    private final Request<Packs> packs;
    private final Supplier<SiteView> local;
    private final Runnable showLocal;
    private final TabPane tabs = named("tabs", new TabPane());
    private final Map<Object, Tab> open = new HashMap<>();
    private final QueryTabs queries;

    SiteView(Site site, Request<Packs> packs, Supplier<SiteView> local, Runnable showLocal) {
        this.site = site;
        this.packs = packs;
        this.local = local;
        this.showLocal = showLocal;

        this.queries = new QueryTabs(site, this, tabs);
        ContainersView containers = new ContainersView(site, this);
        Tab storage = fixedTab("Storage", containers);
        storage.setOnSelectionChanged(event -> containers.shown());
        TabPane side = styled(
                new TabPane(
                        fixedTab("Catalog", new CatalogView(new CatalogModel(site), this)),
                        fixedTab("Packs", new PacksView(site, packs, this)),
                        storage),
                "side-bar",
                Styles.DENSE);
        tabs.getStyleClass().add(Styles.DENSE);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.ALL_TABS);
        tabs.setTabDragPolicy(TabPane.TabDragPolicy.REORDER);
        Node nothingOpen = Placeholders.empty(
                Feather.COMPASS, "Nothing is open", "Choose a table in the catalog, or an exploration under Packs.");
        getItems().addAll(side, new StackPane(tabs, shownIf(Bindings.isEmpty(tabs.getTabs()), nothingOpen)));
        setDividerPositions(0.215);
        setResizableWithParent(side, false);

        AtomicBoolean greeted = new AtomicBoolean();
        Consumer<Packs> greet = all -> {
            if (!greeted.getAndSet(true)) {
                Optional<Tab> chosen =
                        Optional.ofNullable(tabs.getSelectionModel().getSelectedItem());
                overview(all.get(Packs.WALKTHROUGH));
                chosen.ifPresent(tabs.getSelectionModel()::select);
                queries.restore();
            }
        };
        packs.value().ifPresent(greet);
        packs.whenDone(greet);
    }

    @Override
    public void overview(Pack pack) {
        String title = pack.name().equals(Packs.WALKTHROUGH) ? "Overview" : pack.title();
        show(pack, title, Feather.GRID, () -> new OverviewView(new OverviewModel(site, pack), this));
    }

    @Override
    public void exploration(Pack pack, Exploration exploration, Map<String, String> values) {
        ExplorationView view = show(
                exploration,
                exploration.title(),
                Feather.BAR_CHART_2,
                () -> new ExplorationView(new ExplorationModel(site, pack, exploration)));
        view.model().open(values);
    }

    @Override
    public void table(TableName table, Optional<Partition> partition) {
        TableScreen view =
                show(table, table.table(), Feather.COLUMNS, () -> new TableScreen(new TableModel(site, table), this));
        partition.ifPresent(view::showRowsOf);
    }

    @Override
    public void load() {
        packs.value()
                .ifPresent(all -> show(
                        "load", "Load data", Feather.DOWNLOAD, () -> new LoadView(new LoadModel(site, all), this)));
    }

    @Override
    public void storage(StorageEntry entry, BlobPath folder) {
        BrowserView view =
                show(entry, entry.name(), Feather.CLOUD, () -> new BrowserView(new BrowserModel(site.desk(), entry)));
        view.model().open(folder);
    }

    void upload() {
        show("upload", "Upload", Feather.UPLOAD_CLOUD, () -> new UploadView(new UploadModel(site)));
    }

    Optional<TrainModel> trainForm() {
        return packs.value()
                .map(all -> this.<TrainView>show(
                                "train", "Train", Feather.CPU, () -> new TrainView(new TrainModel(site, all), this))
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
        show(
                model.path(),
                model.card().title(),
                Feather.TARGET,
                () -> new ModelView(new UseModel(site, model, this), this));
    }

    @Override
    public void steps(TableName table) {
        show(
                List.of("steps", table),
                "Steps on " + table.table(),
                Feather.LIST,
                () -> new StepsView(new StepsModel(site, table, this), this));
    }

    @Override
    public void transform(Optional<TableName> table) {
        TransformView view = show(
                "transform", "Transform", Feather.CODE, () -> new TransformView(new TransformModel(site, this), this));
        table.ifPresent(view.model()::useTable);
    }

    void openPipelines() {
        site.desk().questions().files("The pipeline's JSON file").forEach(this::pipeline);
    }

    void examplePipeline() {
        site.desk()
                .runMinor(
                        "Copying the examples",
                        progress -> Examples.copyTo(site.desk().workbench().examplesFolder())
                                .resolve(Examples.PIPELINE),
                        this::pipeline);
    }

    void pipeline(Path file) {
        show(
                List.of("pipeline", file),
                String.valueOf(file.getFileName()),
                Feather.CALENDAR,
                () -> new PipelineView(site, file));
    }

    void retire() {
        tabs.getTabs().stream()
                .map(Tab::getContent)
                .filter(PipelineView.class::isInstance)
                .forEach(view -> ((PipelineView) view).dispose());
        queries.retire();
    }

    void importFiles() {
        show("import", "Import", Feather.FILE_PLUS, () -> new ImportView(new ImportModel(site), this));
    }

    @Override
    public void query(String text) {
        queries.open(text);
    }

    @Override
    public void openScripts() {
        queries.open(site.desk().questions().files("The scripts to open"));
    }

    @Override
    public void packsChanged() {
        packs.retry();
    }

    Site site() {
        return site;
    }

    @Override
    public void downsample(Optional<TableName> table) {
        packs.value()
                .ifPresent(all -> show(
                        List.of("downsample", table),
                        table.map(name -> "Downsample " + name.table()).orElse("Downsample"),
                        Feather.FILTER,
                        () -> new DownsampleView(new DownsampleModel(site, all, table), this)));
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

    /** Each key always has the same kind of view. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private <V extends Node> V show(Object key, String title, Ikon icon, Supplier<V> view) {
        Tab tab = open.get(key);
        if (tab == null) {
            V content = view.get();
            tab = new Tab(title, content);
            tab.setGraphic(new FontIcon(icon));
            tab.setOnClosed(event -> {
                open.remove(key);
                if (content instanceof Disposable disposable) {
                    disposable.dispose();
                }
            });
            open.put(key, tab);
            tabs.getTabs().add(tab);
        }
        tabs.getSelectionModel().select(tab);
        return (V) tab.getContent();
    }
}
