package forager.ui;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import forager.ui.common.ChartPane;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@UsesWindow
class GridWindowTest {
    private final Rig rig = new Rig(Target.LOCAL);

    boolean onRealDisplay() {
        return false;
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private Driver showing(String query) throws TimeoutException {
        rig.run("demo", "--rows", 100).succeeded();
        Driver window = new Driver(rig, new MemoryVault(), onRealDisplay());
        window.click("#open-query");
        window.type("#query-text", query);
        window.click("#run-script");
        return window;
    }

    private static void awaitCopied(Driver window, String text) {
        window.await(
                "the clipboard has " + text,
                () -> text.equals(
                        window.ask(() -> Clipboard.getSystemClipboard().getString())));
    }

    @Test
    void theFilterNamesItsMistakeAndTheChartFollowsIt() throws Exception {
        try (Driver window = showing("SELECT 'k' || i AS kind, i * 1000 + 1 / 3 AS tip_amount FROM range(20) r(i)")) {
            window.awaitRow("#result", "3", "k2", "2,000.33");
            assertThat(window.texts("#result .column-type")).containsExactlyInAnyOrder("varchar", "double");

            window.type("#grid-filter", "tip_amout > 10");
            window.find("There is no column tip_amout. Did you mean tip_amount?");
            window.screenshot("grid-filter-error");
            window.type("#grid-filter", "kind in (k3, k4) or not (tip_amount between 0 and 19000)");
            window.find("3 shown · 20 rows");
            assertThat(window.all(".grid-problem")).isEmpty();

            window.click("Chart");
            window.awaitText("As in the grid: 3 of 20 rows where kind = k3 or kind = k4 or not");
            awaitBars(window, 3);
            window.click("#chart-only-shown");
            awaitBars(window, 20);
        }
    }

    private static void awaitBars(Driver window, int count) {
        window.await(count + " bars are drawn", () -> {
            ChartPane pane = (ChartPane) window.find("#result-chart");
            return window.ask(() -> pane.chart().getCategoryPlot().getDataset().getColumnCount()) == count;
        });
    }

    @Test
    void columnsAreArrangedAndValuesFilteredAndCopiedByKeyboard() throws Exception {
        try (Driver window = showing(
                "SELECT ['Oslo', 'Rome'][i % 2 + 1] AS town, 1234.56789::DOUBLE + i AS price, 2020 + i AS year FROM range(4) r(i)")) {
            window.click("1,234.57");
            window.press(KeyCode.CONTROL, KeyCode.SPACE);
            window.find("Count 4 · Sum 4,944.27 · Mean 1,236.07");

            window.press(KeyCode.ALT, KeyCode.LEFT);
            window.press(KeyCode.ALT, KeyCode.DOWN);
            window.awaitRow("#result", "1", "1,237.57", "Rome", "2023");
            window.press(KeyCode.END);
            window.press(KeyCode.F8);
            window.press(KeyCode.F7);
            window.find("2 shown · 4 rows · 1 column hidden");
            window.press(KeyCode.CONTROL, KeyCode.A);
            window.press(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.C);
            awaitCopied(window, "price\ttown\n1237.56789\tRome\n1235.56789\tRome");

            window.press(KeyCode.F4);
            window.find("Row 1 of 2");
            window.click("#record-next");
            window.find("1235.56789");
            window.screenshot("grid-record");
            window.press(KeyCode.UP);
            window.find("1237.56789");
        }
    }

    @Test
    void aFrozenColumnStaysInSightOfFifteenHundred() throws Exception {
        String columns =
                IntStream.range(0, 1500).mapToObj(i -> "'v" + i + "' AS c" + i).collect(joining(", "));
        try (Driver window = showing("SELECT " + columns + " FROM range(50)")) {
            window.click("v2");
            window.press(KeyCode.F9);
            window.press(KeyCode.END);
            window.find("v1499");

            assertThat(window.cells("#result").get(0).subList(1, 2)).containsExactly("v2");
            assertThat(window.all("v3")).isEmpty();
            assertThat(window.all("#result .grid-header"))
                    .as("only what is in sight is made")
                    .hasSizeLessThan(40);
        }
    }
}
