package forager.ui;

import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNull;

import forager.chart.Palette;
import forager.job.Job;
import forager.job.Quantities;
import forager.job.Threads;
import forager.pack.Packs;
import forager.ui.common.Desk;
import forager.ui.common.Jobs;
import forager.ui.common.Questions;
import forager.ui.common.Request;
import forager.ui.common.RequestPane;
import forager.ui.common.Site;
import forager.ui.connections.ConnectionPicker;
import forager.ui.jobs.JobsView;
import forager.ui.jobs.Notice;
import forager.ui.jobs.UnfinishedModel;
import forager.ui.jobs.UnfinishedView;
import forager.workbench.SavedConnection;
import forager.workbench.Settings;
import forager.workbench.Workbench;
import forager.workspace.Vault;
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
    private final Desk desk;
    private final Request<Packs> packs;
    private final ConnectionPicker picker;
    private final Map<Optional<SavedConnection>, SiteView> sites = new HashMap<>();
    private final StackPane centre = new StackPane();
    private final StringProperty warning = new SimpleStringProperty("");

    public MainWindow(Stage stage, Map<String, String> environment, Vault vault, Questions questions) {
        this.stage = stage;
        Consumer<String> warnings = text -> Platform.runLater(() -> warning.set(text));
        Jobs jobs = new Jobs(Executors.newCachedThreadPool(Threads.named("job")), Platform::runLater);
        this.desk = new Desk(
                new Workbench(environment, vault, questions, warnings),
                jobs,
                questions,
                new SimpleObjectProperty<>(Palette.LIGHT),
                new SimpleObjectProperty<>(Settings.EMPTY),
                warnings);
        this.packs = Request.minor(jobs);
        this.picker = new ConnectionPicker(desk);
    }

    /** @param scripts to be opened in the editor */
    public void show(List<Path> scripts) {
        Request<Settings> start = Request.minor(desk.jobs());
        start.start("Starting", progress -> desk.workbench().setup().read());
        packs.start("Reading packs", progress -> desk.workbench().packs());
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
                desk.changeSettings(setup -> {}, () -> {});
            }
        });
        // The window appears once its theme and its place are known.
        start.state().subscribe((before, now) -> {
            if (stage.getScene() == null) {
                Settings settings = start.value().orElse(Settings.EMPTY);
                desk.palette().set(Theme.preferred(settings));
                desk.palette().subscribe(Theme::apply);
                Placement.restore(stage, settings);
                stage.setScene(new Scene(
                        new RequestPane<>(start, Region::new, read -> frame(read, scripts)),
                        stage.getWidth(),
                        stage.getHeight()));
                stage.getScene().getStylesheets().add(Theme.STYLESHEET);
                stage.show();
            }
        });
    }

    private Node frame(Settings settings, List<Path> scripts) {
        desk.settings().set(settings);
        picker.choose(settings.preference(CONNECTION_PREFERENCE).flatMap(settings::connection));
        picker.chosen().subscribe(this::showSite);
        current().openScripts(scripts);

        JobsView jobs = new JobsView(desk);
        SplitPane split = new SplitPane(new StackPane(centre, new Notice(desk.jobs(), stage)), jobs);
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(0.85);
        SplitPane.setResizableWithParent(jobs, false);
        HBox banner = styled(
                row(message(warning), spacer(), iconButton(Feather.X, "Dismiss", () -> warning.set(""))), "banner");
        UnfinishedModel unfinished = new UnfinishedModel(
                desk,
                name -> sites.values().stream()
                        .map(SiteView::site)
                        .filter(site -> site.warehouse().name().equals(name))
                        .forEach(Site::tablesChanged));
        Commands commands = new Commands(desk, this::current, packs, picker, this::requestClose);
        return new VBox(
                commands.menuBar(),
                commands.toolBar(),
                shownIf(warning.isNotEmpty(), banner),
                new UnfinishedView(unfinished),
                growing(split));
    }

    private SiteView current() {
        return site(picker.chosen().get());
    }

    private SiteView site(Optional<SavedConnection> connection) {
        return sites.computeIfAbsent(
                connection,
                key -> new SiteView(
                        new Site(desk, key),
                        packs,
                        () -> site(Optional.empty()),
                        () -> picker.choose(Optional.empty())));
    }

    private void showSite(Optional<SavedConnection> connection) {
        List.copyOf(sites.keySet()).stream()
                .filter(old -> old.isPresent()
                        && !old.equals(connection)
                        && !desk.settings().get().connections().contains(old.get()))
                .map(old -> requireNonNull(sites.remove(old)))
                .forEach(view -> {
                    if (desk.settings().get().connections().stream().anyMatch(view.site()::adopt)) {
                        sites.put(view.site().connection(), view);
                    } else {
                        view.retire();
                    }
                });
        centre.getChildren().setAll(site(connection));
    }

    private void requestClose() {
        List<String> running = desk.jobs().running().stream().map(Job::name).toList();
        if (running.isEmpty()) {
            close();
        } else {
            desk.questions()
                    .confirm(
                            "Stop and close?",
                            "Still running: " + Quantities.some(running) + ".",
                            "Stop and close",
                            this::close);
        }
    }

    /** The window stays until the jobs have stopped their work on the server. */
    private void close() {
        Map<String, String> kept = new HashMap<>(Placement.of(stage));
        if (!sites.isEmpty()) {
            kept.put(
                    CONNECTION_PREFERENCE,
                    picker.chosen().get().map(SavedConnection::name).orElse(""));
        }
        sites.values().forEach(site -> kept.putAll(site.openTabs()));
        stage.getScene().getRoot().setDisable(true);
        var unused = desk.jobs()
                .cancelAll()
                .completeOnTimeout(null, STOP_WITHIN_SECONDS, TimeUnit.SECONDS)
                .thenRunAsync(
                        () -> {
                            desk.workbench().close();
                            kept.forEach(
                                    (key, value) -> desk.workbench().setup().prefer(key, () -> value));
                        },
                        Threads.onePerTask("close"))
                .whenComplete((done, failure) -> Platform.runLater(stage::close));
    }
}
