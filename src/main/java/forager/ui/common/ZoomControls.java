package forager.ui.common;

import atlantafx.base.theme.Styles;
import forager.present.chart.ChartZoom;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.geometry.Pos;
import javafx.scene.Cursor;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.fx.ChartCanvas;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The buttons beside a chart that zoom it. They also listen for drags and keys. */
final class ZoomControls extends VBox {
    /** A shorter drag is a click. */
    private static final double LEAST_DRAG = 6;

    private static final double STEP = 0.25;

    private final ChartCanvas canvas;
    private final Region band = new Region();
    private final BooleanProperty possible = new SimpleBooleanProperty();
    private final BooleanProperty zoomed = new SimpleBooleanProperty();
    private @Nullable ChartZoom zoom;
    private @Nullable Point2D pressed;

    /** @param wanted when to show the buttons, though the chart is not zoomed */
    ZoomControls(Region owner, ChartCanvas canvas, ObservableBooleanValue wanted) {
        this.canvas = canvas;
        Function<Consumer<ChartZoom>, Runnable> focusing = action -> () -> {
            owner.requestFocus();
            change(action);
        };
        Button in = Controls.iconButton(
                Feather.ZOOM_IN,
                "Zoom in (+), or drag over the chart. The arrow keys then move it",
                focusing.apply(own -> own.scale(0.5)));
        Button out = Controls.iconButton(Feather.ZOOM_OUT, "Zoom out (-)", focusing.apply(own -> own.scale(2)));
        Button reset =
                Controls.button("Reset", focusing.apply(ChartZoom::reset), Styles.SMALL, Styles.ACCENT, "reset-zoom");
        reset.setTooltip(new Tooltip("Show the whole chart (Esc)"));
        reset.setAccessibleText("Reset the zoom");
        reset.visibleProperty().bind(zoomed);
        reset.setStyle("-fx-padding: 3 5;");
        getChildren().addAll(Controls.styled(in, "zoom-in"), Controls.disabledIf(zoomed.not(), out), reset);
        // Tab stops at the chart, which takes the same commands as keys.
        getChildren().forEach(button -> button.setFocusTraversable(false));
        setAlignment(Pos.TOP_CENTER);
        setSpacing(2);
        Controls.shownIf(possible.and(zoomed.or(wanted)), this);
        band.setStyle("-fx-background-color: -color-accent-muted; -fx-border-color: -color-accent-emphasis;");
        band.setManaged(false);
        band.setMouseTransparent(true);
        band.setVisible(false);

        owner.focusTraversableProperty().bind(possible);
        owner.addEventHandler(KeyEvent.KEY_PRESSED, this::onKey);
        owner.addEventHandler(KeyEvent.KEY_TYPED, this::onCharacter);
        canvas.addEventHandler(
                MouseEvent.MOUSE_MOVED, event -> canvas.setCursor(isOverData(event) ? Cursor.CROSSHAIR : null));
        canvas.addEventHandler(MouseEvent.MOUSE_PRESSED, event -> {
            pressed = event.getButton() == MouseButton.PRIMARY && isOverData(event)
                    ? new Point2D.Double(event.getX(), event.getY())
                    : null;
            if (pressed != null) {
                owner.requestFocus();
            }
        });
        canvas.addEventHandler(MouseEvent.MOUSE_DRAGGED, event -> showBand(dragged(event)));
        canvas.addEventHandler(MouseEvent.MOUSE_RELEASED, event -> {
            dragged(event).ifPresent(chosen -> change(own -> own.select(chosen, dataArea())));
            endDrag();
        });
    }

    /** Marks what is being dragged over. It belongs on top of the canvas. */
    Region band() {
        return band;
    }

    /** Takes a new drawing before it is shown, and gives it the zoom of the one before. */
    JFreeChart attach(JFreeChart chart) {
        ChartZoom earlier = zoom;
        zoom = ChartZoom.of(chart).orElse(null);
        if (zoom != null && earlier != null) {
            zoom.follow(earlier);
        }
        possible.set(zoom != null);
        zoomed.set(zoom != null && zoom.isZoomed());
        return chart;
    }

    private void change(Consumer<ChartZoom> action) {
        if (zoom != null) {
            action.accept(zoom);
            zoomed.set(zoom.isZoomed());
        }
    }

    private Rectangle2D dataArea() {
        return canvas.getRenderingInfo() == null
                ? new Rectangle2D.Double()
                : canvas.getRenderingInfo().getPlotInfo().getDataArea();
    }

    private boolean isOverData(MouseEvent event) {
        return zoom != null && dataArea().contains(event.getX(), event.getY());
    }

    /** A drag along one direction takes all of the other. */
    private Optional<Rectangle2D> dragged(MouseEvent event) {
        if (pressed == null || zoom == null) {
            return Optional.empty();
        }
        Rectangle2D area = dataArea();
        Rectangle2D drag = new Rectangle2D.Double();
        drag.setFrameFromDiagonal(pressed.getX(), pressed.getY(), event.getX(), event.getY());
        boolean wide = drag.getWidth() >= LEAST_DRAG;
        boolean tall = drag.getHeight() >= LEAST_DRAG && !zoom.isSidewaysOnly();
        Rectangle2D across = wide ? drag : area;
        Rectangle2D up = tall ? drag : area;
        return wide || tall
                ? Optional.of(area.createIntersection(
                        new Rectangle2D.Double(across.getX(), up.getY(), across.getWidth(), up.getHeight())))
                : Optional.empty();
    }

    private void showBand(Optional<Rectangle2D> chosen) {
        band.setVisible(chosen.isPresent());
        chosen.ifPresent(box -> band.resizeRelocate(box.getX(), box.getY(), box.getWidth(), box.getHeight()));
    }

    private void endDrag() {
        pressed = null;
        band.setVisible(false);
    }

    /** By the character, since keyboards have these on different keys. */
    private void onCharacter(KeyEvent event) {
        switch (event.isShortcutDown() ? "" : event.getCharacter()) {
            case "+", "=" -> change(own -> own.scale(0.5));
            case "-" -> change(own -> own.scale(2));
            default -> {
                return;
            }
        }
        event.consume();
    }

    /** While the whole chart shows, the arrow keys are left to the page. */
    private void onKey(KeyEvent event) {
        if (event.getCode() == KeyCode.ESCAPE && pressed != null) {
            endDrag();
            event.consume();
            return;
        }
        if (!zoomed.get() || event.isShortcutDown()) {
            return;
        }
        switch (event.getCode()) {
            case ESCAPE -> change(ChartZoom::reset);
            case LEFT -> change(own -> own.move(-STEP, 0));
            case RIGHT -> change(own -> own.move(STEP, 0));
            case UP -> change(own -> own.move(0, STEP));
            case DOWN -> change(own -> own.move(0, -STEP));
            default -> {
                return;
            }
        }
        event.consume();
    }
}
