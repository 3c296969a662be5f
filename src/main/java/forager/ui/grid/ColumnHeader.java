package forager.ui.grid;

import static forager.ui.common.Controls.label;

import forager.core.data.Column;
import java.util.Locale;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A column's name over its type. It shows whichever column has scrolled into its place. */
final class ColumnHeader extends VBox {
    private static final PseudoClass NUMBER = PseudoClass.getPseudoClass("number");
    private static final PseudoClass TARGET = PseudoClass.getPseudoClass("target");
    private static final int LONGEST_TYPE = 16;

    private final GridViewModel model;
    private final Label name = label("", "column-name");
    private final Label type = label("", "column-type");
    private final Tooltip tooltip = new Tooltip();
    private int column;

    ColumnHeader(GridViewModel model) {
        this.model = model;
        getStyleClass().add("grid-header");
        getChildren().addAll(name, type);
        Tooltip.install(this, tooltip);
        setOnMouseClicked(event -> {
            if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
                clicked(event.isShortcutDown() || event.isShiftDown());
            }
        });
        setOnDragDetected(event -> startFullDrag());
        setOnMouseDragEntered(event -> pseudoClassStateChanged(
                TARGET, event.getGestureSource() instanceof ColumnHeader other && !other.equals(this)));
        setOnMouseDragExited(event -> pseudoClassStateChanged(TARGET, false));
        setOnMouseDragReleased(event -> {
            pseudoClassStateChanged(TARGET, false);
            if (event.getGestureSource() instanceof ColumnHeader dragged && dragged.model.equals(model)) {
                model.layout.move(dragged.column, column);
            }
        });
    }

    private void clicked(boolean selecting) {
        if (selecting) {
            model.pointAt(column);
            model.select(/* allRows= */ true, /* allColumns= */ false);
        } else {
            model.toggleSort(column, model.descending(column).isPresent());
        }
    }

    int column() {
        return column;
    }

    /** With room for the arrow of a sort. */
    static double widthFor(Column column) {
        return Math.max(
                34 + 8.6 * column.name().length(),
                30 + 6.2 * Math.min(LONGEST_TYPE, column.type().length()));
    }

    void show(int shown) {
        column = shown;
        Column source = model.columns().get(column);
        name.setText(source.name());
        name.setGraphic(model.descending(column)
                .map(down -> new FontIcon(down ? Feather.ARROW_DOWN : Feather.ARROW_UP))
                .orElse(null));
        type.setText(source.type().toLowerCase(Locale.ROOT));
        type.setGraphic(model.layout.isFrozen(column) ? new FontIcon(Feather.LOCK) : null);
        tooltip.setText(source.name() + "\n" + type.getText());
        pseudoClassStateChanged(NUMBER, model.texts.isNumber(column));
    }
}
