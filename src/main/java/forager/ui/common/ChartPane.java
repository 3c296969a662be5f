package forager.ui.common;

import forager.present.chart.Palette;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.layout.Region;
import javafx.scene.text.Font;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.fx.ChartCanvas;

/** A chart that fills its pane and follows the theme. */
public final class ChartPane extends Region {
    private final ChartCanvas canvas = new ChartCanvas(null);

    public ChartPane(ObservableValue<Palette> palette, Function<Palette, JFreeChart> chart) {

        // JFreeChart sets a font only when it changes, but each drawing starts with the canvas's font.
        canvas.getGraphicsContext2D().setFont(Font.font(Palette.FONT.getFamily(), Palette.FONT.getSize2D()));
        // The mouse wheel scrolls the page, and does not zoom the chart.
        canvas.setOnScroll(null);
        getChildren().add(canvas);
        getStyleClass().add("chart-pane");
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setAccessibleText("A chart");
        // A chart that is out of sight takes a new theme when it comes back.
        Controls.follow(this, palette.when(sceneProperty().isNotNull()), now -> canvas.setChart(chart.apply(now)));
        setMinSize(120, 120);
        setPrefSize(120, 120);
    }

    public JFreeChart chart() {
        return canvas.getChart();
    }

    @Override
    protected void layoutChildren() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
    }
}
