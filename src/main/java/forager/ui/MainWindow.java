package forager.ui;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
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
import forager.ui.jobs.UnfinishedModel;
import forager.ui.jobs.UnfinishedView;
import forager.workbench.SavedConnection;
import forager.workbench.Settings;
import forager.workbench.Workbench;
import forager.workspace.Vault;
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
import javafx.scene.control.Button;
import javafx.scene.control.SplitPane;
import javafx.scene.image.Image;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The frame: the tool bar, the chosen connection's screens, and the jobs. */
public final class MainWindow {
    private static final long STOP_WITHIN_SECONDS = 20;

    private final Stage stage;
    private final Desk desk;
    private final Request<Packs> packs;
    private final ConnectionPicker picker;
    private final Map<Optional<SavedConnection>, SiteView> sites = new HashMap<>();
    private final StackPane centre = new StackPane();
    private final StringProperty warning = new SimpleStringProperty("");

    public MainWindow(Stage stage, Map<String, String> environment, Vault vault, Questions questions) {
        this.stage = stage;
        Consumer<String> warnings = warning -> Platform.runLater(() -> {
            this.warning.set(warning);
        });
        Workbench workbench = new Workbench(environment, vault, questions, warnings);
        Jobs jobs = new Jobs(Executors.newCachedThreadPool(Threads.named("job")), Platform::runLater);
        this.desk = new Desk(
                workbench,
                jobs,
                questions,
                new SimpleObjectProperty<>(Palette.LIGHT),
                new SimpleObjectProperty<>(Settings.EMPTY),
                warnings);
        this.packs = Request.minor(jobs);
        this.picker = new ConnectionPicker(desk);
    }

    public void show() {
        Theme.apply(desk.palette().get());
        desk.palette().addListener((observable, before, now) -> Theme.apply(now));
        Request<Settings> start = Request.minor(desk.jobs());
        Scene scene = new Scene(new RequestPane<>(start, Region::new, this::frame), 1280, 800);
        scene.getStylesheets().add(Theme.STYLESHEET);
        stage.setScene(scene);
        stage.setTitle("Forager");
        stage.getIcons()
                .add(new Image(requireNonNull(MainWindow.class.getResource("/icons/forager.png"))
                        .toExternalForm()));
        stage.setMinWidth(900);
        stage.setMinHeight(560);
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
        start.start("Starting", progress -> desk.workbench().setup().read());
        stage.show();
    }

    private Node frame(Settings settings) {
        desk.settings().set(settings);
        desk.palette().set(Theme.preferred(settings));
        packs.start("Reading packs", progress -> desk.workbench().packs());
        picker.chosen().addListener((observable, before, now) -> showSite(now));
        showSite(picker.chosen().get());

        JobsView jobs = new JobsView(desk);
        SplitPane split = new SplitPane(centre, jobs);
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(0.85);
        SplitPane.setResizableWithParent(jobs, false);
        HBox notice = styled(
                row(message(warning), spacer(), iconButton(Feather.X, "Dismiss", () -> warning.set(""))), "banner");
        UnfinishedModel unfinished = new UnfinishedModel(
                desk,
                name -> sites.values().stream()
                        .map(SiteView::site)
                        .filter(site -> site.warehouse().name().equals(name))
                        .forEach(Site::tablesChanged));
        return new VBox(
                Command.menuBar(commands()),
                toolBar(),
                shownIf(warning.isNotEmpty(), notice),
                new UnfinishedView(unfinished),
                growing(split));
    }

    private List<Command> commands() {
        return List.of(
                new Command("File", "New query", "Shortcut+T", () -> current().query("")),
                new Command(
                        "File", "Open a script…", "Shortcut+O", () -> current().openScripts()),
                new Command("File", "Open a pipeline…", "", () -> current().openPipelines()),
                new Command(
                        "File", "Open the example pipeline", "", () -> current().examplePipeline()),
                new Command("Data", "Transform with Python", "", () -> current().transform(Optional.empty())));
    }

    private Node toolBar() {
        Button theme = named("theme", iconButton(Feather.MOON, "Switch between light and dark", () -> {
            desk.palette().set(desk.palette().get() == Palette.DARK ? Palette.LIGHT : Palette.DARK);
            desk.prefer(Theme.PREFERENCE, desk.palette().get().name());
        }));
        theme.graphicProperty()
                .bind(desk.palette()
                        .map(palette -> new FontIcon(palette == Palette.DARK ? Feather.SUN : Feather.MOON)));
        return styled(
                row(
                        picker,
                        spacer(),
                        named(
                                "open-query",
                                button(
                                        "Query",
                                        Feather.TERMINAL,
                                        () -> current().query(""))),
                        named(
                                "open-import",
                                button(
                                        "Import",
                                        Feather.FILE_PLUS,
                                        () -> current().importFiles())),
                        named(
                                "open-load",
                                button(
                                        "Load data",
                                        Feather.DOWNLOAD,
                                        () -> current().load())),
                        named(
                                "open-upload",
                                button(
                                        "Upload",
                                        Feather.UPLOAD_CLOUD,
                                        () -> current().upload())),
                        named(
                                "open-downsample",
                                button(
                                        "Downsample",
                                        Feather.FILTER,
                                        () -> current().downsample(Optional.empty()))),
                        named(
                                "open-train",
                                button("Train", Feather.CPU, () -> current().trainForm())),
                        theme),
                "top-bar");
    }

    private SiteView current() {
        return site(picker.chosen().get());
    }

    private SiteView site(Optional<SavedConnection> connection) {
        return sites.computeIfAbsent(
                connection,
                key -> new SiteView(new Site(desk, key), packs, () -> site(Optional.empty()), picker::chooseLocal));
    }

    private void showSite(Optional<SavedConnection> connection) {
        List.copyOf(sites.keySet()).stream()
                .filter(old -> old.isPresent()
                        && !old.equals(connection)
                        && !desk.settings().get().connections().contains(old.get()))
                .forEach(old -> requireNonNull(sites.remove(old)).retire());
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
        stage.getScene().getRoot().setDisable(true);
        var unused = desk.jobs()
                .cancelAll()
                .completeOnTimeout(null, STOP_WITHIN_SECONDS, TimeUnit.SECONDS)
                .thenRunAsync(desk.workbench()::close, Threads.onePerTask("close"))
                .whenComplete((done, failure) -> Platform.runLater(stage::close));
    }
}
