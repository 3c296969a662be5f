package forager.ui.dashboard;

import static java.util.Objects.requireNonNull;

import forager.feature.dashboard.Picking;
import forager.present.chart.Palette;
import forager.present.tile.CellGrid;
import forager.present.tile.Picture;
import forager.ui.common.Controls;
import java.awt.geom.Rectangle2D;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import org.jfree.fx.FXGraphics2D;
import org.jspecify.annotations.Nullable;

/**
 * A tile's picture, on which marks are picked. The mouse clicks one or drags over several. The arrow keys move a cursor, with Shift
 * over several, and Enter or Space picks. Ctrl adds to the selection, and Alt, the right button or X excludes.
 */
final class PictureCanvas extends Region {
    @FunctionalInterface
    interface Picker {
        void pick(int from, int to, Picking picking);
    }

    /** The mark under the pointer or the cursor, in words; empty for none. */
    final StringProperty pointedAt = new SimpleStringProperty("");

    private final Canvas canvas = new Canvas();
    private final Rectangle outline = Controls.styled(new Rectangle(), "picked-range");
    private final ObservableValue<Palette> palette;
    private final Picker picker;
    private @Nullable Picture picture;
    private List<Rectangle2D> areas = List.of();
    private boolean drawn;
    private int anchor = -1;
    private int cursor = -1;

    PictureCanvas(ObservableValue<Palette> palette, Picker picker) {
        this.palette = palette;
        this.picker = picker;
        outline.setManaged(false);
        outline.setMouseTransparent(true);
        getChildren().addAll(canvas, outline);
        getStyleClass().add("picture");
        setMinSize(0, 0);
        setPrefSize(0, 0);
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        Controls.follow(this, palette, now -> redraw());
        setOnMouseMoved(event -> point(markAt(event, /* nearest= */ false)));
        setOnMouseExited(event -> point(event.isPrimaryButtonDown() ? anchor : -1));
        setOnMousePressed(event -> {
            requestFocus();
            point(markAt(event, picture instanceof CellGrid));
        });
        setOnMouseDragged(event -> stretch(anchor, anchor < 0 ? -1 : markAt(event, /* nearest= */ true)));
        setOnMouseReleased(event -> pick(
                event.isAltDown() || event.getButton() == MouseButton.SECONDARY,
                event.isShortcutDown() || event.isShiftDown()));
        setOnKeyPressed(this::press);
        focusVisibleProperty().subscribe((before, now) -> point(now && !areas.isEmpty() ? Math.max(0, cursor) : -1));
    }

    /** The cursor stays where it is while the marks are the same. */
    void show(Picture next) {
        boolean same = picture != null && picture.marks().size() == next.marks().size();
        picture = next;
        if (!same) {
            cursor = isFocusVisible() ? 0 : -1;
            anchor = cursor;
        }
        redraw();
    }

    private void redraw() {
        drawn = false;
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        if (picture == null || (drawn && canvas.getWidth() == getWidth() && canvas.getHeight() == getHeight())) {
            return;
        }
        drawn = true;
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        graphics.clearRect(0, 0, getWidth(), getHeight());
        graphics.setFont(Font.font(Palette.FONT.getFamily(), Palette.FONT.getSize2D()));
        areas = picture.draw(new FXGraphics2D(graphics), getWidth(), getHeight(), palette.getValue());
        stretch(anchor, cursor);
    }

    private int markAt(MouseEvent event, boolean nearest) {
        ToDoubleFunction<Integer> distance = i -> Math.hypot(
                Math.max(
                        0,
                        Math.abs(event.getX() - areas.get(i).getCenterX())
                                - areas.get(i).getWidth() / 2),
                Math.max(
                        0,
                        Math.abs(event.getY() - areas.get(i).getCenterY())
                                - areas.get(i).getHeight() / 2));
        return IntStream.range(0, areas.size())
                .boxed()
                .min(Comparator.comparingDouble(distance))
                .filter(i -> nearest || distance.applyAsDouble(i) == 0)
                .orElse(-1);
    }

    private void point(int mark) {
        stretch(mark, mark);
    }

    private void stretch(int from, int to) {
        boolean any = picture != null
                && Math.min(from, to) >= 0
                && Math.max(from, to) < Math.min(areas.size(), picture.marks().size());
        anchor = any ? from : -1;
        cursor = any ? to : -1;
        outline.setVisible(any);
        if (any) {
            Rectangle2D range = areas.get(from).createUnion(areas.get(to));
            outline.setX(range.getX());
            outline.setY(range.getY());
            outline.setWidth(range.getWidth());
            outline.setHeight(range.getHeight());
        }
        pointedAt.set(any ? requireNonNull(picture).marks().get(to).describe() : "");
    }

    private void pick(boolean excluding, boolean toggling) {
        // Until the new picture is laid out, the areas are those of the old one.
        if (cursor >= 0 && drawn) {
            int from = anchor;
            point(cursor);
            picker.pick(from, cursor, Picking.of(excluding, toggling));
        }
    }

    private void press(KeyEvent event) {
        KeyCode key = event.getCode();
        if (picture == null || areas.isEmpty()) {
            return;
        }
        if (key.isArrowKey()) {
            int next = cursor < 0
                    ? 0
                    : picture.neighbour(
                            cursor,
                            key == KeyCode.LEFT ? -1 : key == KeyCode.RIGHT ? 1 : 0,
                            key == KeyCode.UP ? -1 : key == KeyCode.DOWN ? 1 : 0);
            stretch(event.isShiftDown() && anchor >= 0 ? anchor : next, next);
        } else if (key == KeyCode.HOME || key == KeyCode.END) {
            int next = key == KeyCode.HOME ? 0 : areas.size() - 1;
            stretch(event.isShiftDown() && anchor >= 0 ? anchor : next, next);
        } else if (key == KeyCode.ENTER || key == KeyCode.SPACE || (key == KeyCode.X && !event.isShortcutDown())) {
            pick(key == KeyCode.X, event.isShortcutDown());
        } else {
            return;
        }
        event.consume();
    }
}
