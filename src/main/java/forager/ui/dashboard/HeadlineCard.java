package forager.ui.dashboard;

import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.menuItem;
import static forager.ui.common.Controls.onKey;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.styled;

import forager.feature.cube.Measure;
import forager.feature.dashboard.Analysis;
import forager.feature.dashboard.Dashboard;
import forager.present.tile.Mark;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A figure for all the selected rows. Clicking it makes the tiles measure the same. */
final class HeadlineCard extends Button {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    private final Label name = caption("");
    private final Label figure = label("", "figure");
    private final Label remark = caption("");
    private Measure measure = Measure.COUNT;

    HeadlineCard(DashboardViewModel model) {
        getStyleClass().setAll("headline-card");
        figure.setMinWidth(USE_PREF_SIZE);
        setGraphic(new VBox(name, styled(row(figure, remark), "figures")));
        setPrefWidth(0);
        setMinWidth(0);
        setMaxWidth(Double.MAX_VALUE);
        setTooltip(new Tooltip());
        HBox.setHgrow(this, Priority.ALWAYS);
        setOnAction(event -> model.useMeasure(measure));
        Runnable remove = () -> model.change(shown -> shown.headlines().size() == 1
                ? shown
                : shown.measuring(
                        shown.measure(),
                        shown.headlines().stream()
                                .filter(other -> !other.equals(measure))
                                .toList()));
        setContextMenu(new ContextMenu(menuItem("Remove this headline", remove)));
        setOnKeyPressed(onKey(KeyCode.DELETE, remove));
    }

    void show(Analysis.HeadlineFigure headline, Dashboard dashboard) {
        measure = headline.measure();
        boolean compared = headline.values().size() > 1;
        name.setText(measure.title()
                + (compared ? ", against " + headline.values().get(1).brief() : ""));
        figure.setText(headline.values().get(0).brief());
        remark.setText(headline.remark());
        setAccessibleText(new Mark(
                        measure.title(),
                        headline.values(),
                        compared ? headline.remark() : "",
                        /* selected= */ false,
                        /* apart= */ false)
                .describe());
        getTooltip().setText(getAccessibleText());
        pseudoClassStateChanged(CHOSEN, measure.equals(dashboard.measure()));
    }
}
