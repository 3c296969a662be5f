package forager.ui;

import static forager.ui.ScreenType.screen;

import forager.app.Workbench;
import forager.core.sql.TableName;
import forager.feature.cube.Subject;
import forager.feature.explore.Overview;
import forager.feature.learn.ModelFile;
import forager.feature.learn.Trainer;
import forager.feature.load.Loader;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.feature.pipeline.LinkedServices;
import forager.feature.pipeline.Pipeline;
import forager.feature.transform.Transformer;
import forager.ui.ScreenType.Page;
import forager.ui.adding.AddDataView;
import forager.ui.adding.AddDataViewModel;
import forager.ui.catalog.CatalogViewModel;
import forager.ui.catalog.DatabasesView;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.DialogService;
import forager.ui.common.JobKind;
import forager.ui.common.ObservableSettings;
import forager.ui.common.Scope;
import forager.ui.common.TitledAsyncPane;
import forager.ui.common.ViewContext;
import forager.ui.connections.StorageChoice;
import forager.ui.dashboard.CountsViewModel;
import forager.ui.dashboard.DashboardView;
import forager.ui.dashboard.DashboardViewModel;
import forager.ui.dashboard.SelectionViewModel;
import forager.ui.downsample.DownsampleView;
import forager.ui.downsample.DownsampleViewModel;
import forager.ui.explore.ExplorationView;
import forager.ui.explore.ExplorationViewModel;
import forager.ui.explore.OverviewView;
import forager.ui.explore.OverviewViewModel;
import forager.ui.importing.ImportViewModel;
import forager.ui.learn.ModelView;
import forager.ui.learn.PredictViewModel;
import forager.ui.learn.TrainView;
import forager.ui.learn.TrainViewModel;
import forager.ui.load.LoadViewModel;
import forager.ui.pipeline.PipelineChoices;
import forager.ui.pipeline.PipelineView;
import forager.ui.pipeline.PipelineViewModel;
import forager.ui.storage.BrowserView;
import forager.ui.storage.BrowserViewModel;
import forager.ui.table.TableTabView;
import forager.ui.table.TableViewModel;
import forager.ui.transform.TransformView;
import forager.ui.transform.TransformViewModel;
import forager.ui.upload.UploadView;
import forager.ui.upload.UploadViewModel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javafx.application.Platform;
import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;

/**
 * One connection's screens, and the wiring of their view models. To add a screen, add it to {@link #all}. Its tab, its
 * commands and its reopening at the next launch follow from that.
 */
final class ScreenRegistry {
    /** In the order of the Data menu. */
    final List<ScreenType> all = List.of(
            screen("add-data", 0, Feather.FILE_PLUS, words -> pageWithPacks("Add data", this::addData))
                    .inMenu("Add data", "", "Add data"),
            screen("downsample", 0, Feather.FILTER, words -> downsample(Optional.empty()))
                    .inMenu("Downsample", "Shortcut+D", "Downsample"),
            screen("upload", 0, Feather.UPLOAD_CLOUD, words -> page("Upload", this::upload))
                    .inMenu("Upload to storage", "Shortcut+U", "Upload"),
            screen("train", 0, Feather.CPU, words -> pageWithPacks("Train", this::train))
                    .inMenu("Train a model", "", "Train"),
            screen("databases", 0, Feather.SERVER, words -> databases()).inMenu("Show the databases", "", ""),
            screen("model", 1, Feather.TARGET, words -> page("Model", tab -> model(tab, Path.of(words.get(0))))),
            screen("transform", 0, Feather.CODE, words -> page("Transform", this::transform))
                    .inMenu("Transform with Python", "", ""),
            screen("downsample", 2, Feather.FILTER, words -> downsample(Optional.of(tableName(words)))),
            screen("table", 2, Feather.COLUMNS, words -> table(tableName(words))),
            screen("dashboard", 1, Feather.PIE_CHART, words -> dashboard(Path.of(words.get(0)))),
            screen("steps", 2, Feather.LIST, words -> steps(tableName(words))),
            screen("overview", 1, Feather.GRID, words -> pack(words.get(0)).map(this::overview)),
            screen("exploration", 2, Feather.BAR_CHART_2, words -> exploration(words.get(0), words.get(1))),
            screen("storage", 1, Feather.CLOUD, words -> storage(words.get(0))),
            screen("pipeline", 1, Feather.CALENDAR, words -> pipeline(Path.of(words.get(0)))));

    final Wiring wiring;

    private final Workbench workbench;
    private final DialogService dialogs;
    private final ObservableSettings settings;
    private final ConnectionContext connection;
    private final AsyncState<Packs> packs;
    private final CatalogViewModel catalog;
    private final Runnable localTablesChanged;
    /** Every pack seen so far, so that an open tab's links work while the packs are read again, or if its pack has broken. */
    private final Map<String, Pack> knownPacks = new HashMap<>();

    ScreenRegistry(Wiring wiring, AsyncState<Packs> packs, CatalogViewModel catalog) {
        this.wiring = wiring;
        this.workbench = wiring.workbench();
        this.dialogs = wiring.dialogs();
        this.settings = wiring.app().settings();
        this.connection = wiring.connection();
        this.packs = packs;
        this.catalog = catalog;
        this.localTablesChanged = wiring.localTablesChanged();
    }

    private static Optional<Page> page(String title, Function<ViewContext, Node> view) {
        return Optional.of(new Page(title, title, view));
    }

    /** Empty until the packs have been read. */
    private Optional<Page> pageWithPacks(String title, BiFunction<ViewContext, Packs, Node> view) {
        return packs.value().flatMap(read -> page(title, tab -> view.apply(tab, read)));
    }

    private static TableName tableName(List<String> words) {
        return new TableName(words.get(0), words.get(1));
    }

    private Optional<Pack> pack(String name) {
        packs.value().ifPresent(read -> read.all().forEach(pack -> knownPacks.put(pack.name(), pack)));
        return Optional.ofNullable(knownPacks.get(name));
    }

    private Optional<Page> databases() {
        return page("Databases", tab -> new DatabasesView(catalog, tab));
    }

    private Node addData(ViewContext tab, Packs read) {
        var load = new LoadViewModel(tab.scope(), connection, dialogs.consent(), this::loader, read);
        var importing = new ImportViewModel(
                tab.scope(), connection, dialogs.consent(), () -> workbench.importer(connection.saved()));
        return new AddDataView(new AddDataViewModel(tab.scope(), workbench.home(), read, load, importing), tab);
    }

    private Node upload(ViewContext tab) {
        StorageChoice storage = new StorageChoice(settings);
        storage.preferring(connection.saved());
        var model = new UploadViewModel(tab.scope(), dialogs.consent(), storage, workbench.transfers(), wiring::store);
        return new UploadView(model, tab);
    }

    private Optional<Page> downsample(Optional<TableName> table) {
        String title = table.map(name -> "Downsample " + name.table()).orElse("Downsample");
        return pageWithPacks(title, (tab, read) -> {
            var model = new DownsampleViewModel(
                    tab.scope(),
                    connection,
                    dialogs.consent(),
                    read,
                    table,
                    workbench.sampleStream(connection.saved()),
                    localTablesChanged);
            return new DownsampleView(model, tab, catalog::tableNames, () -> wiring.export(tab));
        });
    }

    private Node train(ViewContext tab, Packs read) {
        Supplier<Trainer> trainer = () -> workbench.trainer(connection.saved());
        var onLocal = new TrainViewModel.OnLocal(
                workbench.sampleStream(connection.saved()),
                () -> workbench.trainer(Optional.empty()),
                localTablesChanged);
        return new TrainView(
                new TrainViewModel(tab.scope(), connection, dialogs, trainer, onLocal, workbench.models(), read), tab);
    }

    private Node model(ViewContext tab, Path path) {
        AsyncState<ModelFile> reading = tab.scope().state(JobKind.MINOR);
        reading.start("Reading the model", progress -> ModelFile.read(path));
        return new TitledAsyncPane<>(reading, "Model", file -> file.card().title(), file -> {
            var model = new PredictViewModel(
                    tab.scope(), dialogs, connection.warehouse(), workbench.home(), wiring::fragments, file);
            return new ModelView(model, tab, wiring.export(tab));
        });
    }

    private Node transform(ViewContext tab) {
        Supplier<Transformer> transformer =
                () -> workbench.transformer(connection.saved(), () -> workbench.storageOf(connection.saved()));
        var model = new TransformViewModel(
                tab.scope(), connection, dialogs, settings, workbench.home(), transformer, workbench.examplesFolder());
        return new TransformView(model, tab, wiring.export(tab));
    }

    private Optional<Page> table(TableName name) {
        return page(name.table(), tab -> {
            var model = new TableViewModel(tab.scope(), connection, wiring::fragments, name);
            return new TableTabView(
                    model,
                    tab,
                    wiring.export(tab),
                    dashboard(
                            tab,
                            workbench
                                    .dashboards()
                                    .workingFile(connection.warehouse().name(), Subject.of(name)),
                            Optional.of(Subject.of(name))));
        });
    }

    private Optional<Page> dashboard(Path file) {
        return page("Explore", tab -> dashboard(tab, file, Optional.empty()));
    }

    /** @param table the one in whose tab it is; empty in a tab of its own */
    private DashboardView dashboard(ViewContext tab, Path file, Optional<Subject> table) {
        var counts = new CountsViewModel(tab.scope(), connection, () -> workbench.cubes(connection.saved()));
        var model = new DashboardViewModel(tab.scope(), dialogs, counts, workbench.dashboards(), file, table);
        var selection = new SelectionViewModel(tab.scope(), dialogs, counts, workbench.localCopy(), localTablesChanged);
        return new DashboardView(model, selection, tab, wiring.export(tab));
    }

    private Optional<Page> steps(TableName name) {
        return page("Steps on " + name.table(), tab -> StepsWiring.steps(wiring, tab, name));
    }

    private Page overview(Pack pack) {
        return new Page(pack, pack.title(), tab -> {
            Overview overview = workbench.overview(connection.saved(), pack);
            var model = new OverviewViewModel(tab.scope(), connection, dialogs.consent(), this::loader, overview, pack);
            return new OverviewView(model, tab);
        });
    }

    private Optional<Page> exploration(String packName, String name) {
        return pack(packName)
                .flatMap(pack -> pack.explorations().stream()
                        .filter(each -> each.name().equals(name))
                        .findFirst()
                        .map(found -> new Page(found, found.title(), tab -> exploration(tab, pack, found))));
    }

    private Node exploration(ViewContext tab, Pack pack, Exploration exploration) {
        var model = new ExplorationViewModel(tab.scope(), connection, pack, exploration);
        // Later, so that whoever opens the tab can give it values first.
        Platform.runLater(() -> model.open(Map.of()));
        return new ExplorationView(model, tab);
    }

    private Optional<Page> storage(String name) {
        return settings.get()
                .storageEntry(name)
                .map(entry -> new Page(entry, name, tab -> {
                    var model = new BrowserViewModel(
                            tab.scope(), dialogs, tab.rowSaver(), workbench.transfers(), wiring.store(entry), entry);
                    // Later, so that whoever opens the tab can choose another folder first.
                    Platform.runLater(model::openRootUnlessOpen);
                    return new BrowserView(model, tab);
                }));
    }

    private Optional<Page> pipeline(Path file) {
        BiFunction<Scope, Pipeline, PipelineViewModel> model = (scope, pipeline) -> {
            var choices = new PipelineChoices(connection, settings, pipeline, this::linkedServices);
            return new PipelineViewModel(scope, connection, dialogs, workbench.home(), pipeline, choices);
        };
        return page(String.valueOf(file.getFileName()), tab -> new PipelineView(file, tab, model));
    }

    private LinkedServices linkedServices(UnaryOperator<String> connections, UnaryOperator<String> entries) {
        return workbench.services(
                connections.andThen(workbench::connection),
                entries.andThen(entry -> workbench.storage(Optional.of(entry), Optional.empty())));
    }

    private Loader loader() {
        return workbench.loader(connection.saved());
    }
}
