package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import forager.ui.common.ChartPane;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

@UsesWindow
class ChartWindowTest {
    private static int bars(Driver window) {
        ChartPane pane = (ChartPane) window.find("#result-chart");
        return window.ask(() -> pane.chart().getCategoryPlot().getDataset().getColumnCount());
    }

    @Test
    void aChartIsTitledZoomedAndReset() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 2000).succeeded();
            try (Driver window = new Driver(rig, new MemoryVault(), /* realDisplay= */ false)) {
                window.click("#open-query");
                window.type("#query-text", "SELECT 'k' || i AS k, i AS n FROM range(20) r(i)");
                window.click("#run-script");
                window.find("20 rows");
                window.click("Chart");
                window.choose("#chart-measure", "Mean");
                window.find("#result-chart");
                window.click("#chart-style");
                window.type("#chart-title", "Twenty bars");
                window.click("Apply");
                ChartPane titled = (ChartPane) window.find("#result-chart");
                assertThat(window.ask(() -> titled.chart().getTitle().getText()))
                        .isEqualTo("Twenty bars");

                window.click("#result-chart .zoom-in");
                assertThat(bars(window)).isEqualTo(10);
                window.click("#result-chart .reset-zoom");
                assertThat(bars(window)).isEqualTo(20);
                window.click("#result-chart .zoom-in");
                window.press(KeyCode.ESCAPE);
                assertThat(bars(window)).isEqualTo(20);
            }
        }
    }
}
