package forager.ui.steps;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.hint;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.showOnly;

import atlantafx.base.theme.Styles;
import forager.core.data.Result;
import forager.core.job.Quantities;
import forager.feature.steps.StepRunner;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import forager.ui.grid.ResultGrid;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The steps' preview. The last one stays in view while the next is calculated, so that typing does not make it flicker. */
final class StepPreviewPane extends StackPane {
    private final StepsViewModel model;
    private final ViewContext context;
    private final Node placeholder;

    StepPreviewPane(StepsViewModel model, ViewContext context) {
        this.model = model;
        this.context = context;
        Button ask = button("Preview", model::readFirstRows, Styles.ACCENT);
        Node unasked = Placeholders.empty(
                Feather.EYE, "The steps read a view", "Its first rows may take a whole query on the cluster.", ask);
        placeholder = new AsyncPane<>(model.preview, unasked, done -> new Region(), model.preview::retry);
        getChildren().add(placeholder);
        model.preview.state().subscribe(state -> {
            if (!(state instanceof AsyncState.Running)) {
                showOnly(this, model.preview.value().map(this::rows).orElse(placeholder));
            }
        });
    }

    private Node rows(StepRunner.Preview seen) {
        boolean more = model.opened
                .value()
                .flatMap(StepsViewModel.Opened::firstRows)
                .filter(Result::cutOff)
                .isPresent();
        String rows = "the table's first " + Quantities.count(StepRunner.PREVIEWED_ROWS, "row");
        VBox box = new VBox(4, message(model.previewed, Styles.TEXT_BOLD, Styles.TEXT_SMALL));
        box.getChildren()
                .add(
                        seen.partial()
                                ? paragraph(
                                        "Partial: these figures cover only " + rows
                                                + ". Run on all rows for the true ones.",
                                        "banner")
                                : hint(more ? "A preview, from " + rows + "." : "From all of the table's rows."));
        seen.notes().forEach(note -> box.getChildren().add(paragraph(note, "banner")));
        box.getChildren().add(growing(named("steps-preview", new ResultGrid(context, seen.rows()))));
        return box;
    }
}
