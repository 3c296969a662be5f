package forager.ui;

import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNull;

import forager.app.SavedConnection;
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
import forager.ui.connections.ConnectionPicker;
import forager.ui.jobs.JobsView;
import forager.ui.jobs.Notice;
import forager.ui.jobs.UnfinishedView;
import forager.ui.jobs.UnfinishedViewModel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;

/** The frame: the menus, the tool bar, the chosen connection's screens, and the jobs. */
public final class MainWindow {
    private static final long STOP_WITHIN_SECONDS = 20;
    private static final String CONNECTION_PREFERENCE = "connection";

    private final Stage stage;
    private final AppContext app;
    private final AsyncState<Packs> packs;
    private final ConnectionPicker picker;
    private final Map<Optional<SavedConnection>, ConnectionView> views = new HashMap<>();
    private final StackPane centre = new StackPane();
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
        this.picker = new ConnectionPicker(app);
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
        picker.choose(settings.preference(CONNECTION_PREFERENCE).flatMap(settings::connection));
        picker.chosen().subscribe(this::showConnection);
        current().openScripts(scripts);

        JobsView jobs = new JobsView(app.jobs(), app.dialogs());
        SplitPane split = new SplitPane(new StackPane(centre, new Notice(app.jobs(), stage)), jobs);
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(0.85);
        SplitPane.setResizableWithParent(jobs, false);
        HBox banner = styled(
                row(message(warning), spacer(), iconButton(Feather.X, "Dismiss", () -> warning.set(""))), "banner");

        Commands commands = new Commands(app, this::current, packs, picker, this::requestClose);
        return new VBox(
                commands.menuBar(),
                commands.toolBar(),
                shownIf(warning.isNotEmpty(), banner),
                new UnfinishedView(unfinishedWork()),
                growing(split));
    }

    private UnfinishedViewModel unfinishedWork() {
        Workbench workbench = app.workbench();
        Consumer<String> tablesChanged = name -> views.values().stream()
                .filter(view -> view.connection.warehouse().name().equals(name))
                .forEach(view -> view.connection.tablesChanged());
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

    private ConnectionView current() {
        return viewOf(picker.chosen().get());
    }

    private ConnectionView viewOf(Optional<SavedConnection> connection) {
        Runnable showLocal = () -> picker.choose(Optional.empty());
        return views.computeIfAbsent(
                connection, key -> new ConnectionView(app, key, packs, () -> viewOf(Optional.empty()), showLocal));
    }

    private void showConnection(Optional<SavedConnection> connection) {
        List<SavedConnection> saved = app.settings().get().connections();
        for (Optional<SavedConnection> old : List.copyOf(views.keySet())) {
            if (old.isPresent() && !old.equals(connection) && !saved.contains(old.get())) {
                ConnectionView view = requireNonNull(views.remove(old));
                if (saved.stream().anyMatch(view.connection::adopt)) {
                    views.put(view.connection.saved(), view);
                } else {
                    view.retire();
                }
            }
        }
        centre.getChildren().setAll(viewOf(connection));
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
        if (!views.isEmpty()) {
            String connection = picker.chosen().get().map(SavedConnection::name).orElse("");
            kept.put(CONNECTION_PREFERENCE, connection);
        }
        views.values().forEach(view -> kept.putAll(view.openTabs()));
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
