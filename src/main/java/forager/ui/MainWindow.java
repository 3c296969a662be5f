package forager.ui;

import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import forager.app.Settings;
import forager.app.Workbench;
import forager.core.home.Vault;
import forager.core.job.Job;
import forager.core.job.Quantities;
import forager.core.job.Threads;
import forager.feature.pack.Packs;
import forager.present.chart.Palette;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.DialogService;
import forager.ui.common.JobKind;
import forager.ui.common.Jobs;
import forager.ui.common.ObservableSettings;
import forager.ui.common.Scope;
import forager.ui.jobs.Notice;
import forager.ui.jobs.UnfinishedView;
import forager.ui.jobs.UnfinishedViewModel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.layout.HBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;

/** Opens the window once the settings have been read, and closes it once the jobs have stopped. */
public final class MainWindow {
    private static final long STOP_WITHIN_SECONDS = 20;

    private final Stage stage;
    private final AppContext app;
    private final AsyncState<Packs> packs;

    private Supplier<Map<String, String>> openTabs = Map::of;
    private final StringProperty warning = new SimpleStringProperty("");

    public MainWindow(Stage stage, Map<String, String> environment, Vault vault, DialogService dialogs) {
        this.stage = stage;
        Consumer<String> warnings = text -> Platform.runLater(() -> warning.set(text));
        Workbench workbench = new Workbench(environment, vault, dialogs, warnings);
        Jobs jobs = new Jobs(Executors.newCachedThreadPool(Threads.named("job")), Platform::runLater, workbench.log());
        Scope scope = new Scope(jobs, dialogs, warnings);
        ObservableSettings settings = new ObservableSettings(scope, workbench.settingsStore());
        this.app = new AppContext(workbench, jobs, scope, dialogs, new SimpleObjectProperty<>(Palette.LIGHT), settings);
        this.packs = scope.state(JobKind.MINOR);
    }

    /** @param scripts to be opened in the editor */
    public void show(List<Path> scripts) {
        AsyncState<Settings> start = app.scope().state(JobKind.MINOR);
        start.start("Starting", progress -> app.workbench().settingsStore().read());
        packs.start("Reading packs", progress -> app.workbench().packs());
        Threads.onePerTask("fonts").execute(Palette::loadFonts);
        stage.setTitle("Forager");
        stage.getIcons().add(Theme.icon());
        stage.setOnCloseRequest(event -> {
            event.consume();
            requestClose();
        });
        // Another process, such as the sandbox, may have saved a connection meanwhile.
        stage.focusedProperty().subscribe((before, focused) -> {
            if (focused && start.value().isPresent()) {
                app.settings().change(store -> {}, () -> {});
            }
        });
        // The window appears once its theme and its place are known.
        start.state().subscribe((before, now) -> {
            if (stage.getScene() == null) {
                Settings settings = start.value().orElse(Settings.EMPTY);
                app.palette().set(Theme.preferred(settings));
                app.palette().subscribe(Theme::apply);
                WindowPlacement.restore(stage, settings);
                Parent root = new AsyncPane<>(start, read -> frame(read, scripts));
                stage.setScene(new Scene(root, stage.getWidth(), stage.getHeight()));
                stage.getScene().getStylesheets().add(Theme.STYLESHEET);
                stage.show();
            }
        });
    }

    private Node frame(Settings settings, List<Path> scripts) {
        app.settings().set(settings);
        Workspace workspace = new Workspace(app, packs, new Notice(app.jobs(), stage));
        workspace.start(scripts);
        openTabs = workspace::preferences;
        HBox banner = styled(
                row(message(warning), spacer(), iconButton(Feather.X, "Dismiss", () -> warning.set(""))), "banner");
        return new Frame(
                workspace,
                this::requestClose,
                shownIf(warning.isNotEmpty(), banner),
                new UnfinishedView(unfinishedWork(workspace)));
    }

    private UnfinishedViewModel unfinishedWork(Workspace workspace) {
        Workbench workbench = app.workbench();
        Consumer<String> tablesChanged =
                name -> workspace.named(name).ifPresent(screens -> screens.connection.tablesChanged());
        UnfinishedViewModel model = new UnfinishedViewModel(
                app.scope(),
                app.dialogs().consent(),
                workbench.home(),
                workbench::packs,
                name -> workbench.loader(workbench.connection(name)),
                tablesChanged);
        model.find(workbench.transfers(), workbench::storeFor, progress -> workbench.unfinishedLoads());
        return model;
    }

    private void requestClose() {
        List<String> running = app.jobs().running().stream().map(Job::name).toList();
        if (running.isEmpty()) {
            close();
        } else {
            String text = "Still running: " + Quantities.some(running) + ".";
            app.dialogs().confirm("Stop and close?", text, "Stop and close", this::close);
        }
    }

    /** The window stays until the jobs have stopped their work on the server. */
    private void close() {
        Map<String, String> kept = new HashMap<>(WindowPlacement.of(stage));
        // Another window may have stored its own meanwhile.
        kept.putAll(openTabs.get());
        Runnable shutDown = () -> {
            app.workbench().close();
            kept.forEach((key, value) -> app.workbench().settingsStore().prefer(key, () -> value));
        };
        stage.getScene().getRoot().setDisable(true);
        var unused = app.jobs()
                .cancelAll()
                .completeOnTimeout(null, STOP_WITHIN_SECONDS, TimeUnit.SECONDS)
                .thenRunAsync(shutDown, Threads.onePerTask("close"))
                .whenComplete((done, failure) -> Platform.runLater(stage::close));
    }
}
