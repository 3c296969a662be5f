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
import forager.ui.common.ConnectionContext;
import forager.ui.common.DialogService;
import forager.ui.common.Jobs;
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
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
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
    private final Map<Optional<SavedConnection>, ConnectionView> sites = new HashMap<>();
    private final StackPane centre = new StackPane();
    private final StringProperty warning = new SimpleStringProperty("");

    public MainWindow(Stage stage, Map<String, String> environment, Vault vault, DialogService dialogs) {
        this.stage = stage;
        Consumer<String> warnings = text -> Platform.runLater(() -> warning.set(text));
        Jobs jobs = new Jobs(Executors.newCachedThreadPool(Threads.named("job")), Platform::runLater);
        this.app = new AppContext(
                new Workbench(environment, vault, dialogs, warnings),
                jobs,
                dialogs,
                new SimpleObjectProperty<>(Palette.LIGHT),
                new SimpleObjectProperty<>(Settings.EMPTY),
                warnings);
        this.packs = AsyncState.minor(jobs);
        this.picker = new ConnectionPicker(app);
    }

    /** @param scripts to be opened in the editor */
    public void show(List<Path> scripts) {
        AsyncState<Settings> start = AsyncState.minor(app.jobs());
        start.start("Starting", progress -> app.workbench().setup().read());
        packs.start("Reading packs", progress -> app.workbench().packs());
        Threads.onePerTask("fonts").execute(Palette::loadFonts);
        stage.setTitle("Forager");
        stage.getIcons().add(Theme.icon());
        stage.setOnCloseRequest(event -> {
            event.consume();
            requestClose();
        });
        // Another process, such as the sandbox, may have saved a connection meanwhile.
        stage.focusedProperty().addListener((observable, before, focused) -> {
            if (focused && start.value().isPresent()) {
                app.changeSettings(setup -> {}, () -> {});
            }
        });
        // The window appears once its theme and its place are known.
        start.state().subscribe((before, now) -> {
            if (stage.getScene() == null) {
                Settings settings = start.value().orElse(Settings.EMPTY);
                app.palette().set(Theme.preferred(settings));
                app.palette().subscribe(Theme::apply);
                WindowPlacement.restore(stage, settings);
                stage.setScene(new Scene(
                        new AsyncPane<>(start, Region::new, read -> frame(read, scripts)),
                        stage.getWidth(),
                        stage.getHeight()));
                stage.getScene().getStylesheets().add(Theme.STYLESHEET);
                stage.show();
            }
        });
    }

    private Node frame(Settings settings, List<Path> scripts) {
        app.settings().set(settings);
        picker.choose(settings.preference(CONNECTION_PREFERENCE).flatMap(settings::connection));
        picker.chosen().subscribe(this::showSite);
        current().openScripts(scripts);

        JobsView jobs = new JobsView(app);
        SplitPane split = new SplitPane(new StackPane(centre, new Notice(app.jobs(), stage)), jobs);
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(0.85);
        SplitPane.setResizableWithParent(jobs, false);
        HBox banner = styled(
                row(message(warning), spacer(), iconButton(Feather.X, "Dismiss", () -> warning.set(""))), "banner");
        UnfinishedViewModel unfinished = new UnfinishedViewModel(
                app,
                name -> sites.values().stream()
                        .map(ConnectionView::site)
                        .filter(site -> site.warehouse().name().equals(name))
                        .forEach(ConnectionContext::tablesChanged));
        Commands commands = new Commands(app, this::current, packs, picker, this::requestClose);
        return new VBox(
                commands.menuBar(),
                commands.toolBar(),
                shownIf(warning.isNotEmpty(), banner),
                new UnfinishedView(unfinished),
                growing(split));
    }

    private ConnectionView current() {
        return site(picker.chosen().get());
    }

    private ConnectionView site(Optional<SavedConnection> connection) {
        return sites.computeIfAbsent(
                connection,
                key -> new ConnectionView(
                        new ConnectionContext(app, key),
                        packs,
                        () -> site(Optional.empty()),
                        () -> picker.choose(Optional.empty())));
    }

    private void showSite(Optional<SavedConnection> connection) {
        List.copyOf(sites.keySet()).stream()
                .filter(old -> old.isPresent()
                        && !old.equals(connection)
                        && !app.settings().get().connections().contains(old.get()))
                .map(old -> requireNonNull(sites.remove(old)))
                .forEach(view -> {
                    if (app.settings().get().connections().stream().anyMatch(view.site()::adopt)) {
                        sites.put(view.site().connection(), view);
                    } else {
                        view.retire();
                    }
                });
        centre.getChildren().setAll(site(connection));
    }

    private void requestClose() {
        List<String> running = app.jobs().running().stream().map(Job::name).toList();
        if (running.isEmpty()) {
            close();
        } else {
            app.dialogs()
                    .confirm(
                            "Stop and close?",
                            "Still running: " + Quantities.some(running) + ".",
                            "Stop and close",
                            this::close);
        }
    }

    /** The window stays until the jobs have stopped their work on the server. */
    private void close() {
        Map<String, String> kept = new HashMap<>(WindowPlacement.of(stage));
        if (!sites.isEmpty()) {
            kept.put(
                    CONNECTION_PREFERENCE,
                    picker.chosen().get().map(SavedConnection::name).orElse(""));
        }
        sites.values().forEach(site -> kept.putAll(site.openTabs()));
        stage.getScene().getRoot().setDisable(true);
        var unused = app.jobs()
                .cancelAll()
                .completeOnTimeout(null, STOP_WITHIN_SECONDS, TimeUnit.SECONDS)
                .thenRunAsync(
                        () -> {
                            app.workbench().close();
                            kept.forEach((key, value) -> app.workbench().setup().prefer(key, () -> value));
                        },
                        Threads.onePerTask("close"))
                .whenComplete((done, failure) -> Platform.runLater(stage::close));
    }
}
