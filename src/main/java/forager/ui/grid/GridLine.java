package forager.ui.grid;

import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The one line under a grid: its filter, how many rows there are, and the selection's figures. */
final class GridLine extends HBox {
    private static final PseudoClass FLAGGED = PseudoClass.getPseudoClass("flagged");
    private static final int FILTERED_FROM = 12;

    private final TextField filter;
    private final BooleanProperty filterWanted = new SimpleBooleanProperty();

    /** @param rows takes the keyboard when the filter is left */
    GridLine(GridViewModel model, GridActions actions, GridMenus menus, Node rows) {
        filter = styled(field("grid-filter", model.filter, "Filter: text, or column > 10"), "grid-filter");
        filter.setTooltip(
                new Tooltip(
                        "Text to find in any column, or conditions such as: fare > 10 and (vendor in (CMT, VTS) or tip is null). F3 comes here."));
        model.problem.subscribe(problem -> filter.pseudoClassStateChanged(Styles.STATE_DANGER, !problem.isEmpty()));
        filter.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                filter.clear();
            }
            if (event.getCode() == KeyCode.ESCAPE || (event.getCode() == KeyCode.ENTER && !event.isShortcutDown())) {
                rows.requestFocus();
                event.consume();
            }
        });
        BooleanBinding inUse =
                model.filter.isNotEmpty().or(filter.focusedProperty()).or(filterWanted);
        shownIf(inUse.or(model.size.greaterThan(FILTERED_FROM)), filter);
        filter.prefWidthProperty()
                .bind(widthProperty()
                        .multiply(Bindings.when(filter.focusedProperty())
                                .then(0.6)
                                .otherwise(0.3)));

        Label status = explained(label(model.status, "grid-status"), model.status);
        model.incomplete.subscribe(cutOff -> status.pseudoClassStateChanged(FLAGGED, cutOff));
        Label figures = new Label() {
            /** The other parts give way first. */
            @Override
            protected double computeMinWidth(double height) {
                return Math.min(computePrefWidth(height), GridLine.this.getWidth() * 0.55);
            }
        };
        figures.textProperty().bind(model.summary.readable);
        shownIf(filter.focusedProperty().not(), figures);
        explained(
                styled(figures, "grid-figures"),
                model.summary.exact.map(exact -> exact.isEmpty() ? "Adding up…" : exact.replace('\t', ' ')));

        Button record = iconButton(
                "grid-record", Feather.SIDEBAR, "Show one row as a form (F4)", () -> actions.run(GridCommand.RECORD));
        Button more = iconButton(
                "grid-more", Feather.MORE_HORIZONTAL, "Export the shown rows, hidden columns, number format", () -> {});
        more.setOnAction(event -> menus.showAbove(menus.ofGrid(), more));
        getChildren().addAll(filter, status, spacer(), figures, record, more);
        getStyleClass().add("grid-line");
        setMinWidth(0);
    }

    private static Label explained(Label label, ObservableValue<String> text) {
        label.setTooltip(new Tooltip());
        label.getTooltip().textProperty().bind(text);
        return label;
    }

    void focusFilter() {
        filterWanted.set(true);
        filter.requestFocus();
        filter.end();
    }
}
