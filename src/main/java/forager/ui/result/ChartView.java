package forager.ui.result;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.choiceOrNone;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.flow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.namesOrNone;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spoken;

import atlantafx.base.theme.Styles;
import forager.present.chart.ChartSpec;
import forager.present.chart.Labels;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.ColumnPane;
import forager.ui.common.Form;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import java.util.Locale;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import org.kordamp.ikonli.feather.Feather;

public final class ChartView extends ColumnPane {
    private final ChartViewModel model;

    public ChartView(ChartViewModel model, ViewContext context) {
        this.model = model;
        BooleanBinding hasY = model.kind.isNotEqualTo(ChartSpec.Kind.HISTOGRAM);
        BooleanBinding heat = model.kind.isEqualTo(ChartSpec.Kind.HEATMAP);
        BooleanBinding hasSecondY = Bindings.createBooleanBinding(model::takesSecondY, model.kind, model.by, model.y);
        Button save = button("save-exploration", "Save as exploration…", () -> askTitle(context), Styles.FLAT);
        Button picture = iconButton("save-picture", Feather.IMAGE, "Save the chart as PNG", model::savePicture);
        ObservableValue<Boolean> blank = model.figure.state().map(state -> !(state instanceof AsyncState.Done));
        Node bar = flow(
                spoken("Kind of chart", choice("chart-kind", ChartViewModel.KINDS, model.kind, ChartView::title)),
                column("chart-x", "X", model.x, "–"),
                shownIf(hasY, column("chart-y", "Y", model.y, "Count rows")),
                shownIf(hasSecondY, column("chart-second-y", "and", model.secondY, "–")),
                shownIf(hasY.and(heat.not()), column("chart-by", "By", model.by, "–")),
                shownIf(heat, column("chart-colour", "Colour", model.by, "Count rows")));
        Node idle = Placeholders.empty(
                Feather.BAR_CHART_2, "No chart yet", "Once the rows are in, choose the columns to draw.");
        Node chart = new AsyncPane<>(
                model.figure, idle, figure -> named("result-chart", context.chart(figure)), model.figure::retry);
        add(row(growing(bar), disabledIf(blank, save), disabledIf(blank, picture)));
        add(message(model.saved, Styles.SUCCESS, Styles.TEXT_SMALL), growing(chart));
        setSpacing(6);
    }

    private static String title(ChartSpec.Kind kind) {
        return switch (kind) {
            case STACKED -> "Stacked bar";
            case HEATMAP -> "Heat map";
            default -> Labels.title(kind.name().toLowerCase(Locale.ROOT));
        };
    }

    private Node column(String id, String title, StringProperty chosen, String none) {
        ComboBox<String> box = choiceOrNone(id, namesOrNone(model.result.store().columns()), chosen, none);
        box.setPrefWidth(118);
        return labelled(title, box);
    }

    private void askTitle(ViewContext context) {
        StringProperty title = new SimpleStringProperty("");
        StringProperty question = new SimpleStringProperty("");
        Form form = new Form();
        form.add("Title", field("exploration-title", title, ""));
        form.add("Question", field("exploration-question", question, "What it answers, in a sentence"));
        form.hint("The query, with its variables filled in, and this chart go into your own pack for the database "
                + model.result.database() + ".");
        Runnable save = () -> model.saveAsExploration(title.get(), question.get(), context.navigator()::packsChanged);
        disabledIf(title.isEmpty(), form.ask(context.dialogs(), "Save as exploration", "Save", save));
    }
}
