package forager.ui.grid;

import static forager.ui.common.Controls.cells;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.onDoubleClick;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Quantities;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The selected row, with a line for each shown column. Its values are exact. */
final class RecordForm extends VBox {
    private static final PseudoClass NULL = PseudoClass.getPseudoClass("null");

    private final GridViewModel model;
    private final Positions positions = new Positions();
    private final ListView<Integer> fields = dense("record-fields", "The row's values", new ListView<>(positions));
    private final Label title = label("", Styles.TEXT_BOLD, Styles.TEXT_SMALL);
    private final Button previous;
    private final Button next;
    private boolean following;

    RecordForm(GridViewModel model, GridActions actions) {
        this.model = model;
        previous = iconButton(
                "record-previous",
                Feather.CHEVRON_LEFT,
                "Previous row (Left)",
                () -> model.moveBy(-1, 0, /* extend= */ false));
        next = iconButton(
                "record-next",
                Feather.CHEVRON_RIGHT,
                "Next row (Right)",
                () -> model.moveBy(1, 0, /* extend= */ false));
        Button close = iconButton("record-close", Feather.X, "Close the form (F4)", () -> model.recordShown.set(false));
        Stream.of(previous, next, close).forEach(button -> button.setFocusTraversable(false));
        Runnable open = () -> model.row(model.selection.row()).ifPresent(actions::showValue);
        cells(fields, this::line);
        onDoubleClick(fields, open);
        fields.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (press(event, actions, open)) {
                event.consume();
            }
        });
        fields.getSelectionModel().selectedIndexProperty().subscribe((before, now) -> {
            if (!following && now.intValue() >= 0) {
                model.moveBy(0, now.intValue() - model.selection.column(), /* extend= */ false);
            }
        });
        model.selection.range.subscribe(this::show);
        model.layout.shown.subscribe(this::show);
        Stream.of(model.arrivals, model.arrangements, model.size, model.recordShown)
                .forEach(state -> state.subscribe((before, now) -> show()));
        getChildren().addAll(styled(new HBox(title, spacer(), previous, next, close), "grid-line"), growing(fields));
        getStyleClass().add("record");
        fields.setPrefHeight(0);
        show();
    }

    private boolean press(KeyEvent event, GridActions actions, Runnable open) {
        KeyCode key = event.getCode();
        if (key == KeyCode.LEFT || key == KeyCode.RIGHT) {
            model.moveBy(key == KeyCode.LEFT ? -1 : 1, 0, /* extend= */ false);
        } else if (key == KeyCode.ESCAPE || GridCommand.RECORD.keys().match(event)) {
            model.recordShown.set(false);
        } else if (GridCommand.OPEN.keys().match(event)) {
            open.run();
        } else if (GridCommand.COPY.keys().match(event)) {
            actions.run(GridCommand.COPY);
        } else {
            return false;
        }
        return true;
    }

    private void show() {
        if (!model.recordShown.get()) {
            return;
        }
        int row = model.selection.row();
        int size = model.size.get();
        title.setText(size == 0 ? "No rows" : "Row " + Quantities.exact(row + 1) + " of " + Quantities.exact(size));
        previous.setDisable(row == 0);
        next.setDisable(row >= size - 1);
        following = true;
        positions.resize(size == 0 ? 0 : model.layout.size());
        if (size > 0 && fields.getSelectionModel().getSelectedIndex() != model.selection.column()) {
            fields.getSelectionModel().select(model.selection.column());
            if (fields.lookup(".virtual-flow") instanceof javafx.scene.control.skin.VirtualFlow<?> flow) {
                flow.scrollTo(model.selection.column());
            }
        }
        following = false;
        fields.refresh();
    }

    private Node line(int position) {
        int column = model.layout.at(Math.min(position, model.layout.size() - 1));
        Column source = model.columns().get(column);
        Optional<Row> row = model.row(model.selection.row());
        String exact = row.map(values -> CellTexts.oneLine(CellTexts.exact(values, column)))
                .orElse("");
        Label name = label(source.name(), "record-name");
        name.prefWidthProperty().bind(widthProperty().multiply(0.38));
        name.setMinWidth(USE_PREF_SIZE);
        Label value = label(exact, "record-value");
        value.pseudoClassStateChanged(
                NULL, row.filter(values -> values.get(column) == null).isPresent());
        HBox line = spoken(source.name() + ": " + exact, row(name, value));
        line.setOnMouseEntered(event -> Tooltip.install(
                line, new Tooltip(source.name() + " (" + source.type().toLowerCase(Locale.ROOT) + ")\n" + exact)));
        return line;
    }
}
