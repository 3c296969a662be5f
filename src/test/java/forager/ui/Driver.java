package forager.ui;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.home.Vault;
import forager.present.export.Destination;
import forager.present.export.FileFormat;
import forager.testing.Rig;
import forager.testing.Waiting;
import forager.ui.common.ChartPane;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.embed.swing.SwingFXUtils;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Control;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TableCell;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeView;
import javafx.scene.control.cell.CheckBoxListCell;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.robot.Robot;
import javafx.scene.text.Text;
import javafx.scene.transform.Transform;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import javax.imageio.ImageIO;
import org.fxmisc.richtext.CodeArea;
import org.jfree.data.category.CategoryDataset;
import org.testfx.api.FxToolkit;
import org.testfx.service.query.impl.NodeQueryImpl;
import org.testfx.util.WaitForAsyncUtils;

/** Opens the window for a rig, and uses it as a person does. Only the system's file choosers are stood in for. */
final class Driver implements AutoCloseable {
    private static final long DOUBLE_CLICK_MILLIS = 500;

    final Stage stage;
    /** What the next file chooser gives, inside the rig's folder. */
    volatile String chosenFile = "chosen.txt";

    private final boolean realDisplay;
    /** JavaFX's own, because each call of TestFX's robot sleeps. */
    private final Robot robot;

    private Point2D lastClick = Point2D.ZERO;
    private long lastClickMillis;

    /** The first driver in a JVM decides whether there is a display. */
    Driver(Rig rig, Vault vault, boolean realDisplay) throws TimeoutException {

        this.realDisplay = realDisplay;
        System.setProperty("java.awt.headless", "true");
        System.setProperty("testfx.robot", "glass");
        System.setProperty("prism.order", "sw");
        if (!realDisplay) {
            System.setProperty("testfx.headless", "true");
            System.setProperty("headless.geometry", "1920x1080-32");
        }
        FxToolkit.registerPrimaryStage();
        stage = ask(Stage::new);
        robot = ask(Robot::new);
        interact(() -> new MainWindow(stage, rig.environment, vault, new Dialogs(stage) {
                    @Override
                    public Optional<Path> folder(String title) {
                        return Optional.of(rig.folder.resolve("chosen"));
                    }

                    @Override
                    public List<Path> files(String title) {
                        return List.of(rig.folder.resolve(chosenFile));
                    }

                    @Override
                    public Optional<Path> fileToSave(String suggestedName, String... extensions) {
                        return Optional.of(rig.folder.resolve(suggestedName + "." + extensions[0]));
                    }

                    @Override
                    public Optional<Destination> rowsToSave(String suggestedName) {
                        return Optional.of(Destination.file(
                                rig.folder.resolve(suggestedName + ".csv"), FileFormat.SPREADSHEET_CSV));
                    }
                })
                .show(List.of()));
        await("the window is open", () -> ask(stage::isShowing));
        if (realDisplay) {
            interact(() -> stage.setHeight(720));
        }
    }

    <T> T ask(Callable<T> question) {
        return WaitForAsyncUtils.waitFor(WaitForAsyncUtils.asyncFx(question));
    }

    /** Acts on the JavaFX thread, and returns once the window has been laid out again. */
    void interact(Runnable action) {
        ask(Executors.callable(action));
        awaitPulse();
    }

    /** A pulse runs the animations, and then applies styles and lays out every window. */
    private void awaitPulse() {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        Platform.runLater(() -> new AnimationTimer() {
            @Override
            public void handle(long now) {
                stop();
                Platform.runLater(() -> ended.complete(true));
            }
        }.start());
        ended.orTimeout(1, TimeUnit.MINUTES).join();
    }

    /** The visible nodes for a selector, or with exactly this text, in the topmost window that has any. */
    List<Node> all(String query) {
        return ask(() -> lookUp(query));
    }

    private static List<Node> lookUp(String query) {
        List<Window> windows = new ArrayList<>(Window.getWindows());
        Collections.reverse(windows);
        return windows.stream()
                .map(window -> new NodeQueryImpl()
                        .from(window.getScene().getRoot()).lookup(query).queryAll().stream()
                                .filter(Driver::isShown)
                                .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static boolean isShown(Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible)
                && node.getLayoutBounds().getWidth() > 0;
    }

    Node find(String query) {
        AtomicReference<Node> found = new AtomicReference<>();
        await(query + " is shown", () -> {
            found.set(all(query).stream().findFirst().orElse(null));
            return found.get() != null;
        });
        return found.get();
    }

    void click(String query) {
        click(query, 1, () -> lookUp(query).stream().findFirst());
    }

    /** Clicks once the target is enabled and has stayed in one place for a pulse, so that dialogs and tabs are at rest. */
    private void click(String what, int times, Supplier<Optional<Node>> target) {
        AtomicReference<Bounds> before = new AtomicReference<>();
        await(
                what + " can be clicked",
                () -> ask(() -> {
                    Node node =
                            target.get().filter(found -> !found.isDisabled()).orElse(null);
                    Bounds now = node == null ? null : visibleBounds(node);
                    if (!Objects.equals(before.getAndSet(now), now) || now == null) {
                        return false;
                    }
                    Point2D centre = new Point2D(now.getCenterX(), now.getCenterY());
                    boolean secondOfTwo = centre.distance(lastClick) < 30
                            && System.currentTimeMillis() - lastClickMillis < DOUBLE_CLICK_MILLIS;
                    if (secondOfTwo && !(node instanceof ButtonBase)) {
                        return false;
                    }
                    robot.mouseMove(centre);
                    for (int i = 0; i < times; i++) {
                        robot.mouseClick(MouseButton.PRIMARY);
                    }
                    lastClick = centre;
                    lastClickMillis = System.currentTimeMillis();
                    return true;
                }));
        awaitInput();
    }

    /** On the screen, and without what is clipped, as a tab is while it opens. Null if nothing is left. */
    private static Bounds visibleBounds(Node node) {
        Bounds shown = node.localToScreen(node.getLayoutBounds());
        for (Node each = node; each != null; each = each.getParent()) {
            if (each.getClip() != null) {
                Bounds clip = each.localToScreen(each.getClip().getBoundsInParent());
                double x = Math.max(shown.getMinX(), clip.getMinX());
                double y = Math.max(shown.getMinY(), clip.getMinY());
                shown = new BoundingBox(
                        x,
                        y,
                        Math.min(shown.getMaxX(), clip.getMaxX()) - x,
                        Math.min(shown.getMaxY(), clip.getMaxY()) - y);
            }
        }
        return shown.getWidth() > 0 && shown.getHeight() > 0 ? shown : null;
    }

    /** A real display hands the robot's input back through its server, which gives no sign of when it has. */
    private void awaitInput() {
        if (realDisplay) {
            WaitForAsyncUtils.waitForFxEvents(20);
        }
        awaitPulse();
    }

    /** Menus open only on a real display. */
    void menu(String title) {
        MenuBar bar = (MenuBar) find("#menus");
        interact(bar.getMenus().stream()
                .flatMap(menu -> menu.getItems().stream())
                .filter(item -> item.getText().equals(title))
                .findFirst()
                .orElseThrow()::fire);
    }

    void press(KeyCode... keys) {
        awaitPulse();
        ask(Executors.callable(() -> {
            Stream.of(keys).forEach(robot::keyPress);
            for (int i = keys.length - 1; i >= 0; i--) {
                robot.keyRelease(keys[i]);
            }
        }));
        awaitInput();
    }

    /** Finds a table or a command with Ctrl+K, and takes the first match. */
    void search(String words) {
        press(KeyCode.CONTROL, KeyCode.K);
        await("something matches " + words, () -> {
            type("#palette", "");
            type("#palette", words);
            ListView<?> matches = (ListView<?>) find("#palette-matches");
            return ask(() -> !matches.getItems().isEmpty());
        });
        press(KeyCode.ENTER);
        await("the search has closed", () -> all("#palette").isEmpty());
    }

    /** The taxi pack's, on the current connection. */
    void openOverview() {
        search("Overview: taxi");
        find("#param-database");
    }

    List<String> tabTitles() {
        TabPane tabs = (TabPane) find("#tabs");
        return ask(() -> tabs.getTabs().stream().map(Tab::getText).toList());
    }

    /** Opens the list of jobs, with the instant ones too. */
    void listJobs() {
        if (all("#instant-jobs").isEmpty()) {
            click("#toggle-jobs");
        }
        CheckBox instant = (CheckBox) find("#instant-jobs");
        interact(() -> instant.setSelected(true));
    }

    Node focusOwner() {
        return ask(() -> Window.getWindows().filtered(Stage.class::isInstance).stream()
                .reduce((below, above) -> above)
                .orElseThrow()
                .getScene()
                .getFocusOwner());
    }

    void closeTab(String title) {
        click(
                "the close button of " + title,
                1,
                () -> lookUp(title).stream()
                        .findFirst()
                        .map(label -> label.getParent().lookup(".tab-close-button")));
    }

    void doubleClick(String query) {
        click(query, 2, () -> lookUp(query).stream().findFirst());
    }

    /** For a button that may be scrolled out of sight. */
    void fire(String query) {
        interact(((Button) find(query))::fire);
    }

    void type(String query, Object text) {
        Node field = find(query);
        if (field instanceof CodeArea editor) {
            interact(() -> editor.replaceText(text.toString()));
            return;
        }
        interact(() -> (field instanceof ComboBox<?> box ? box.getEditor() : (TextInputControl) field)
                .setText(text.toString()));
    }

    CodeArea editor() {
        return (CodeArea) find("#query-text");
    }

    String editorText() {
        return ask(editor()::getText);
    }

    /** A grid's cells that are in sight, row by row. */
    List<List<String>> cells(String grid) {
        List<Node> cells = all(grid + " .table-cell");
        return ask(() -> cells.stream()
                .map(cell -> (TableCell<?, ?>) cell)
                .filter(cell -> !cell.isEmpty() && cell.getText() != null)
                .sorted(Comparator.comparing(Node::getLayoutX))
                .collect(Collectors.groupingBy(
                        cell -> cell.getIndex(),
                        TreeMap::new,
                        Collectors.mapping(cell -> cell.getText(), Collectors.toList())))
                .values()
                .stream()
                .toList());
    }

    void awaitRow(String grid, String... texts) {
        await("the grid has the row " + List.of(texts), () -> cells(grid).contains(List.of(texts)));
    }

    /** Drop-down lists open only on a real display. */
    @SuppressWarnings("unchecked")
    void choose(String query, String text) {
        await(query + " offers " + text, () -> {
            ComboBox<Object> box = (ComboBox<Object>) find(query);
            return ask(() -> {
                Optional<Object> item = box.getItems().stream()
                        .filter(each -> box.getConverter().toString(each).equals(text))
                        .findFirst();
                item.ifPresent(box::setValue);
                return item.isPresent();
            });
        });
        awaitPulse();
    }

    void expand(String line) {
        click(
                "the arrow of " + line,
                1,
                () -> lookUp("#catalog .tree-cell").stream()
                        .map(cell -> (TreeCell<?>) cell)
                        .filter(cell -> line.equals(cell.getText()))
                        .map(TreeCell::getDisclosureNode)
                        .filter(node -> node != null && node.getScene() != null && isShown(node))
                        .findFirst());
    }

    /** The catalog's lines, from top to bottom. */
    List<String> lines() {
        TreeView<?> tree = (TreeView<?>) find("#catalog");
        List<Node> cells = all("#catalog .tree-cell");
        return ask(() -> cells.stream()
                .map(cell -> (TreeCell<?>) cell)
                .filter(cell -> !cell.isEmpty() && cell.getIndex() < tree.getExpandedItemCount())
                .sorted(Comparator.comparing(TreeCell::getIndex))
                .map(cell -> cell.getText().replaceFirst(" \\(.*", ""))
                .toList());
    }

    List<String> texts(String query) {
        List<Node> nodes = all(query);
        return ask(() -> nodes.stream()
                .map(node -> ((Labeled) node).getText())
                .filter(Objects::nonNull)
                .toList());
    }

    void awaitText(String part) {
        await("the window says " + part, () -> everyText().contains(part));
    }

    String everyText() {
        return ask(() -> Window.getWindows().stream()
                .flatMap(window -> window.getScene().getRoot().lookupAll(".text").stream())
                .filter(node -> node instanceof Text && isShown(node))
                .map(node -> node.getParent() instanceof Labeled label ? label.getText() : ((Text) node).getText())
                .collect(joining("\n")));
    }

    void await(String what, BooleanSupplier condition) {
        try {
            AtomicInteger checks = new AtomicInteger();
            Waiting.until(what, () -> {
                if (condition.getAsBoolean()) {
                    return true;
                }
                // A long wait checks less often, and leaves the processor to the work that it waits for.
                for (int i = Math.min(6, checks.getAndIncrement() / 4); i >= 0; i--) {
                    awaitPulse();
                }
                return false;
            });
        } catch (AssertionError e) {
            throw new AssertionError(e.getMessage() + ". The window says:\n" + everyText(), e);
        }
    }

    /** What a chart draws, as "series category=value". */
    List<String> bars(String exploration) {
        ChartPane pane = (ChartPane) find("#exploration-" + exploration + " .chart-pane");
        CategoryDataset data = pane.chart().getCategoryPlot().getDataset();
        List<String> bars = new ArrayList<>();
        for (int series = 0; series < data.getRowCount(); series++) {
            for (int category = 0; category < data.getColumnCount(); category++) {
                bars.add(data.getRowKey(series) + " " + data.getColumnKey(category) + "="
                        + data.getValue(series, category));
            }
        }
        return bars;
    }

    private static List<String> nameless() {
        return Window.getWindows().stream()
                .flatMap(window -> window.getScene().getRoot().lookupAll("*").stream())
                .filter(node -> node instanceof Control
                        && node.isFocusTraversable()
                        && isShown(node)
                        && !(node instanceof ScrollPane))
                .filter(node -> Stream.iterate(node, Objects::nonNull, Node::getParent)
                        .noneMatch(each -> each.equals(node)
                                ? hasName(each)
                                : each instanceof ComboBoxBase || each instanceof CheckBoxListCell))
                .map(Node::toString)
                .toList();
    }

    private static boolean hasName(Node node) {
        return node.getAccessibleText() != null
                || node.queryAccessibleAttribute(AccessibleAttribute.LABELED_BY) != null
                || (node instanceof Labeled labeled
                        && !requireNonNullElse(labeled.getText(), "").isEmpty())
                || (node instanceof TextInputControl field
                        && !field.getPromptText().isEmpty());
    }

    /** Checks that every control has a name. On a real display, saves the topmost window in both themes to target/screenshots, for a person to look at. */
    void screenshot(String name) throws IOException {
        assertThat(ask(Driver::nameless))
                .as("Controls that a screen reader cannot name, on " + name)
                .isEmpty();
        if (!realDisplay) {
            return;
        }
        Button toggle = (Button) find("#theme");
        for (String theme : List.of("light", "dark")) {
            awaitInput();
            BufferedImage image = ask(() -> {
                Window top = Window.getWindows().filtered(Stage.class::isInstance).stream()
                        .reduce((below, above) -> above)
                        .orElseThrow();
                SnapshotParameters asOnScreen = new SnapshotParameters();
                asOnScreen.setTransform(Transform.scale(top.getOutputScaleX(), top.getOutputScaleY()));
                return SwingFXUtils.fromFXImage(top.getScene().getRoot().snapshot(asOnScreen, null), null);
            });
            ImageIO.write(
                    image,
                    "png",
                    Files.createDirectories(Path.of("target/screenshots"))
                            .resolve(name + "-" + theme + ".png")
                            .toFile());
            interact(toggle::fire);
        }
    }

    @Override
    public void close() {
        interact(() -> List.copyOf(Window.getWindows()).stream()
                .filter(window -> !window.equals(stage))
                .forEach(Window::hide));
        interact(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
        if (ask(stage::isShowing) && !all("Stop and close").isEmpty()) {
            click("Stop and close");
        }
        await("the window has closed", () -> !ask(stage::isShowing));
        try {
            WaitForAsyncUtils.checkException();
        } catch (Throwable thrown) {
            throw new AssertionError("The JavaFX thread threw", thrown);
        }
    }
}
