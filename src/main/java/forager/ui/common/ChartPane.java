package forager.ui.common;

import forager.present.chart.ClickedCategories;
import forager.present.chart.Palette;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.text.Font;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.fx.ChartCanvas;

/** A chart that fills its pane, follows the theme, and can be zoomed. */
public final class ChartPane extends Region {
    private final ChartCanvas canvas = new ChartCanvas(null);
    private final BooleanProperty alwaysButtons = new SimpleBooleanProperty();
    private final ZoomControls zoom;

    public ChartPane(ObservableValue<Palette> palette, Function<Palette, JFreeChart> chart) {

        // JFreeChart sets a font only when it changes, but each drawing starts with the canvas's font.
        canvas.getGraphicsContext2D().setFont(Font.font(Palette.FONT.getFamily(), Palette.FONT.getSize2D()));
        // The mouse wheel scrolls the page, and does not zoom the chart.
        canvas.setOnScroll(null);
        zoom = new ZoomControls(this, canvas, alwaysButtons.or(focusVisibleProperty()));

        getChildren().addAll(canvas, zoom.band(), zoom);
        getStyleClass().add("chart-pane");
        zoom.styleProperty()
                .bind(focusVisibleProperty()
                        .map(focused -> "-fx-border-radius: 4; -fx-border-color: "
                                + (focused ? "-color-accent-emphasis" : "transparent")));
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setAccessibleText("A chart");
        // A chart that is out of sight takes a new theme when it comes back.
        Controls.follow(
                this, palette.when(sceneProperty().isNotNull()), now -> canvas.setChart(zoom.attach(chart.apply(now))));
        setMinSize(120, 120);
        setPrefSize(120, 120);
    }

    /** Shows the zoom buttons all the time, and not only while it is zoomed or the keyboard has reached it. */
    public ChartPane withZoomButtons() {
        alwaysButtons.set(true);
        return this;
    }

    /** For a click on a bar, which is given by its label. A drag is no click. */
    public void onBarClicked(BiConsumer<String, MouseEvent> action) {
        canvas.addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.isStillSincePress() && canvas.getRenderingInfo() != null) {
                ClickedCategories.of(
                                canvas.getRenderingInfo().getEntityCollection().getEntity(event.getX(), event.getY()))
                        .ifPresent(label -> action.accept(label, event));
            }
        });
    }

    public JFreeChart chart() {
        return canvas.getChart();
    }

    @Override
    protected void layoutChildren() {
        double beside = zoom.isVisible() ? snapSizeX(zoom.prefWidth(-1)) : 0;
        canvas.setWidth(Math.max(0, getWidth() - beside));
        canvas.setHeight(getHeight());
        zoom.resizeRelocate(canvas.getWidth(), 0, beside, getHeight());
    }
}
