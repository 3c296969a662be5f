package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.SavedConnection;
import forager.app.TypedSecrets;
import forager.engine.hs2.ConnectionProfile;
import forager.engine.hs2.HiveUrl;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Waiting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.geometry.Rectangle2D;
import javafx.scene.control.TextField;
import javafx.stage.Screen;
import javafx.stage.Window;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The keyboard and dialogs under openbox, with keys that xdotool presses without waiting for the window. */
@Tag("display")
@UsesWindow
class WindowManagerTest {
    private final Rig rig = new Rig(Target.LOCAL);
    private Process openbox;

    @BeforeEach
    void startOpenbox() throws IOException {
        openbox = new ProcessBuilder("openbox")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        Waiting.until("a window manager runs", () -> xdotool("get_num_desktops"));
        rig.sql("CREATE SCHEMA shop; CREATE TABLE shop.sales AS SELECT i AS id, i % 3 AS kind FROM range(90) r(i)");
        rig.workbench
                .settingsStore()
                .save(
                        "",
                        SavedConnection.of(
                                "away", ConnectionProfile.of(HiveUrl.parse("jdbc:hive2://127.0.0.1:1/"), ""), ""),
                        TypedSecrets.NONE);
    }

    @AfterEach
    void close() {
        openbox.destroy();
        openbox.onExit().join();
        rig.close();
    }

    private static boolean xdotool(String... words) {
        try {
            List<String> command =
                    Stream.concat(Stream.of("xdotool"), Stream.of(words)).toList();
            return new ProcessBuilder(command)
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Keys by their X names, with spaces between them. */
    private static void keys(String names) {
        assertThat(xdotool(("key " + names).split(" ", -1))).isTrue();
    }

    private static void type(String text) {
        assertThat(xdotool("type", text)).isTrue();
    }

    private Driver open() throws TimeoutException {
        Driver window = new Driver(rig, new MemoryVault(), /* realDisplay= */ true);
        window.await("it has the keyboard", () -> window.ask(window.stage::isFocused));
        window.find("shop");
        return window;
    }

    private static void awaitEditor(Driver window, String text) {
        window.await("the editor has " + text, () -> window.editorText().equals(text));
    }

    @Test
    void everyNewQueryTakesWhatIsTypedAtOnceAndKeepsTheKeyboardAfterItsRun() throws Exception {
        try (Driver window = open()) {
            for (int i = 1; i <= 4; i++) {
                keys("ctrl+t S E L E C T space " + i);
                awaitEditor(window, "SELECT " + i);
            }
            window.click("#run-query");
            window.awaitRow("#result", "1", "4");
            keys("Down space space");
            awaitEditor(window, "SELECT 4  ");
            assertThat(window.texts("#health").get(0)).startsWith("Local");
            keys("ctrl+Prior 0");
            awaitEditor(window, "SELECT 30");
            keys("ctrl+1 End Up Up F6 0");
            awaitEditor(window, "SELECT 300");
        }
    }

    @Test
    void afterAJobStraySpacesAndArrowsDoNothing() throws Exception {
        try (Driver window = open()) {
            window.await("it is indexed", () -> {
                window.type("#catalog-filter", "sales");
                return window.lines().contains("sales");
            });
            keys("ctrl+k s a l e s Return");
            window.awaitText("90 rows");
            keys("ctrl+d");
            window.find("#sample-source");
            keys("Return");
            window.find("#open-sample");
            window.click("Profile");
            window.click("#run-profile");
            window.find("#profile");
            keys("space Down space Down Right space ctrl+j space space");
            window.await(
                    "the job is still listed",
                    () -> window.texts(".job-name").stream().anyMatch(name -> name.startsWith("Downsample")));
            assertThat(window.tabTitles()).containsExactly("sales");
            assertThat(window.texts("#health").get(0)).startsWith("Local");
            assertThat(window.all("#profile")).isNotEmpty();
        }
    }

    @Test
    void aDialogLeavesTheWindowMaximizedStaysOnTheScreenAndStartsOnItsFirstField() throws Exception {
        try (Driver window = open()) {
            window.interact(() -> window.stage.setMaximized(true));
            Rectangle2D screen = window.ask(() -> Screen.getPrimary().getVisualBounds());
            window.await("it fills the screen", () -> window.ask(window.stage::getWidth) == screen.getWidth());
            keys("ctrl+t");
            type("SELECT kind, count(*) AS n FROM shop.sales GROUP BY ALL");
            keys("ctrl+Return");
            window.find("#result");
            assertThat(window.all("#completions"))
                    .as("for a name that was typed past")
                    .isEmpty();
            window.click("Chart");
            window.click("#save-exploration");
            window.await("a field has the keyboard", () -> window.focusOwner() instanceof TextField);
            window.interact(() -> window.stage.requestFocus());
            keys("ctrl+t Escape");
            window.await("it has closed", () -> window.all(".dialog-pane").isEmpty());
            assertThat(window.tabTitles())
                    .as("the window took no command meanwhile")
                    .hasSize(1);

            window.menu("Connect to a cluster…");
            Window dialog = window.find("#connection-name").getScene().getWindow();
            window.interact(() -> {
                dialog.setY(screen.getMinY() - 200);
                dialog.setHeight(screen.getHeight() + 300);
            });
            window.await(
                    "all of it is on the screen",
                    () -> window.ask(() ->
                            screen.contains(dialog.getX(), dialog.getY(), dialog.getWidth(), dialog.getHeight())));
            window.click("Cancel");
            assertThat(window.ask(() -> window.stage.isMaximized() && window.stage.getWidth() == screen.getWidth()))
                    .isTrue();
        }
    }

    @Test
    void aNameIsDraggedIntoTheEditorAndItsMenuOpensByKeyboard() throws Exception {
        try (Driver window = open()) {
            keys("ctrl+t");
            window.expand("shop");
            List<Bounds> ends = Stream.of(window.find("sales"), window.editor())
                    .map(node -> window.ask(() -> node.localToScreen(node.getLayoutBounds())))
                    .toList();
            for (int i = 0; i <= 10; i++) {
                double along = i / 10.0;
                xdotool(
                        "mousemove",
                        ""
                                + Math.round(ends.get(0).getCenterX() * (1 - along)
                                        + ends.get(1).getCenterX() * along),
                        ""
                                + Math.round(ends.get(0).getCenterY() * (1 - along)
                                        + ends.get(1).getCenterY() * along),
                        "sleep",
                        "0.1");
                if (i == 0) {
                    xdotool("mousedown", "1");
                }
            }
            xdotool("mouseup", "1");
            awaitEditor(window, "shop.sales");
            keys("ctrl+1 Menu");
            window.find("Generate SQL");
            keys("Down Return");
            window.awaitText("90 rows");
        }
    }
}
