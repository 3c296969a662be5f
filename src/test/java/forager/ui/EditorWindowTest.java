package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.present.chart.ChartSpec;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import forager.ui.query.QueryView;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.image.PixelReader;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.Region;
import javafx.scene.robot.Robot;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The editor in the window, by keyboard and mouse. */
@UsesWindow
class EditorWindowTest {
    private final Rig rig = new Rig(Target.LOCAL);

    boolean onRealDisplay() {
        return false;
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private Driver open() throws TimeoutException {
        return new Driver(rig, new MemoryVault(), onRealDisplay());
    }

    private Driver openWith(String text) throws TimeoutException {
        rig.sql(
                "CREATE SCHEMA shop; CREATE TABLE shop.orders AS SELECT range AS id, range * 2 AS amount FROM range(100)");
        Driver window = open();
        window.menu("New query");
        window.await("the new tab has the keyboard", () -> editorHasKeyboard(window));
        window.type("#query-text", text);
        window.click("#query-text");
        return window;
    }

    private static void awaitEditor(Driver window, String text) {
        window.await("the editor has " + text, () -> window.editorText().equals(text));
    }

    private static boolean editorHasKeyboard(Driver window) {
        CodeArea editor = window.editor();
        return window.ask(() -> editor.equals(editor.getScene().getFocusOwner()));
    }

    @Test
    void tabIndentsInOneUndoStepAndLeavesOnlyAfterEscape() throws Exception {
        try (Driver window = openWith("a\nb")) {
            window.press(KeyCode.CONTROL, KeyCode.A);
            window.press(KeyCode.TAB);
            window.press(KeyCode.TAB);
            awaitEditor(window, "    a\n    b");
            window.press(KeyCode.CONTROL, KeyCode.Z);
            awaitEditor(window, "  a\n  b");
            window.press(KeyCode.CONTROL, KeyCode.END);
            window.press(KeyCode.ENTER);
            awaitEditor(window, "  a\n  b\n  ");
            window.press(KeyCode.SHIFT, KeyCode.TAB);
            awaitEditor(window, "  a\n  b\n");
            assertThat(editorHasKeyboard(window)).isTrue();

            window.press(KeyCode.ESCAPE);
            window.press(KeyCode.TAB);
            assertThat(editorHasKeyboard(window)).isFalse();
            assertThat(window.editorText()).isEqualTo("  a\n  b\n");
        }
    }

    @Test
    void scrolledTextStaysBehindTheLineNumbers() throws Exception {
        try (Driver window = openWith("W".repeat(600))) {
            CodeArea editor = window.editor();
            Callable<List<Integer>> gutter = () -> {
                Bounds number = editor.sceneToLocal(editor.lookup(".lineno")
                        .localToScene(editor.lookup(".lineno").getLayoutBounds()));
                PixelReader pixels = editor.snapshot(null, null).getPixelReader();
                return IntStream.range((int) number.getMaxX() - 8, (int) number.getMaxX() - 1)
                        .map(x -> pixels.getArgb(x, (int) number.getCenterY()))
                        .distinct()
                        .boxed()
                        .toList();
            };
            window.interact(() -> editor.scrollXToPixel(500));
            assertThat(window.ask(editor::getEstimatedScrollX)).isPositive();
            assertThat(window.ask(gutter)).hasSize(1);
        }
    }

    @Test
    void theKeyboardStaysInTheEditorThroughARunAndAStop() throws Exception {
        try (Driver window = openWith("SELECT sum(hash(range)) FROM range(1000000000000)")) {
            window.click("#run-query");
            window.click("#stop-query");
            window.click("Run again");
            window.click(".results .placeholder .flat");
            window.find("Run again");
            assertThat(editorHasKeyboard(window)).isTrue();
            window.type("#query-text", "SELECT 7");
            window.click("#run-script");
            window.awaitRow("#result", "1", "7");
            assertThat(editorHasKeyboard(window)).isTrue();
            window.press(KeyCode.CONTROL, KeyCode.R);
            assertThat(editorHasKeyboard(window)).isFalse();
            window.press(KeyCode.CONTROL, KeyCode.R);
            assertThat(editorHasKeyboard(window)).isTrue();
        }
    }

    @Test
    void formattingIsOneUndoStepAndBracketsAreMatched() throws Exception {
        try (Driver window = openWith("select f(')') from t")) {
            window.press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.F);
            awaitEditor(window, "SELECT f(')')\nFROM t");
            CodeArea editor = window.editor();
            window.interact(() -> editor.moveTo(9));
            window.await(
                    "the partner is marked",
                    () -> window.ask(() -> editor.getStyleOfChar(12).contains("bracket-matched")));
            window.press(KeyCode.CONTROL, KeyCode.Z);
            awaitEditor(window, "select f(')') from t");
        }
    }

    @Test
    void droppedTextLandsUnderTheMouse() throws Exception {
        try (Driver window = openWith("SELECT  FROM t")) {
            CodeArea editor = window.editor();
            Node source = window.find(".results .placeholder");
            Robot robot = window.ask(Robot::new);
            Bounds from = window.ask(() -> source.localToScreen(source.getLayoutBounds()));
            Bounds to = window.ask(() -> editor.getCharacterBoundsOnScreen(7, 8).orElseThrow());
            window.interact(() -> source.setOnDragDetected(event ->
                    source.startDragAndDrop(TransferMode.COPY).setContent(Map.of(DataFormat.PLAIN_TEXT, "amount"))));
            window.interact(() -> robot.mouseMove(from.getCenterX(), from.getMinY() + 5));
            window.interact(() -> robot.mousePress(MouseButton.PRIMARY));
            for (int left = 5; left >= 0; left--) {
                double x = to.getMinX() + 1 + 20 * left;
                window.interact(() -> robot.mouseMove(x, to.getCenterY()));
            }
            window.interact(() -> robot.mouseRelease(MouseButton.PRIMARY));
            awaitEditor(window, "SELECT amount FROM t");
        }
    }

    @Test
    void theEditorTakesTheHeightOfItsText() throws Exception {
        try (Driver window = openWith("FROM shop.orders")) {
            Region frame = (Region) window.find(".editor-frame");
            window.await("it is low", () -> window.ask(frame::getHeight) < 100);
            window.type("#query-text", "\n".repeat(9));
            window.await("it has grown", () -> window.ask(frame::getHeight) > 150);
            window.type("#query-text", "");
            window.await("it is low again", () -> window.ask(frame::getHeight) < 100);
            QueryView view = window.ask(
                    () -> (QueryView) frame.getScene().lookup("#editor-split").getParent());
            window.interact(() -> view.insert("shop.\r\norders"));
            awaitEditor(window, "shop.\norders");
        }
    }

    @Test
    void aNameIsCorrectedResultsAreComparedAndTheChoicesSurviveARestart() throws Exception {
        try (Driver window = openWith("SELECT id, amont FROM orders")) {
            window.click("#database");
            window.find("#database-list .list-cell:filled");
            window.click("Rows");
            assertThat(window.all("#database-search")).isEmpty();
            window.click("#database");
            window.type("#database-search", "sh");
            window.find("#database-list .list-cell:filled");
            window.press(KeyCode.ENTER);
            window.click("#run-query");
            window.click("Did you mean amount?");
            awaitEditor(window, "SELECT id, amount FROM orders");
            window.click("#run-query");
            window.awaitRow("#result", "2", "1", "2");
            window.click("#pin-result");
            window.type("#query-text", "SELECT id, amount FROM orders WHERE id > 0");
            window.click("#run-query");
            window.awaitRow("#result", "1", "1", "2");
            window.click("Compare");
            window.awaitRow("#result-a", "1", "0", "0");
            window.click("Differences");
            window.awaitRow("#differences", "1", "Only in A", "0", "0");
            window.screenshot("editor-compare");
            window.click("#save-differences");
            window.await("the differences are saved", () -> Files.exists(rig.folder.resolve("differences.csv")));
            assertThat(rig.folder.resolve("differences.csv")).content().contains("Only in A,0,0");
            window.click("Chart");
            window.find("#result-chart");
            window.choose("#chart-kind", "Box plot");
            window.click("#explain");
            window.awaitText("SEQ_SCAN");
            window.screenshot("editor-plan");
            window.press(KeyCode.CONTROL, KeyCode.R);
            assertThat(window.<Node>ask(() -> window.stage.getScene().getFocusOwner()))
                    .isEqualTo(window.find("#plan-tree"));
            window.menu("Wrap long lines");
        }
        try (Driver window = open()) {
            window.click("orders •");
            assertThat(window.texts("#database")).containsExactly("shop");
            assertThat(window.ask(window.editor()::isWrapText)).isTrue();
            window.click("#run-query");
            window.click("Chart");
            window.find("#result-chart");
            ComboBox<?> kind = (ComboBox<?>) window.find("#chart-kind");
            assertThat(window.<Object>ask(kind::getValue)).isEqualTo(ChartSpec.Kind.BOX);
        }
    }
}
