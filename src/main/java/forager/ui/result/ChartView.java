package forager.ui.result;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;
import static forager.ui.common.Controls.whenAnswered;

import atlantafx.base.theme.Styles;
import forager.core.data.Column;
import forager.present.chart.ChartSpec;
import forager.present.chart.Labels;
import forager.ui.common.AsyncPane;
import forager.ui.common.ChartPane;
import forager.ui.common.Form;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Dialog;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class ChartView extends VBox {
    private final ChartViewModel model;

    public ChartView(ChartViewModel model, Navigator navigator) {
        this.model = model;
        ObservableValue<Boolean> hasY = model.kind.isNotEqualTo(ChartSpec.Kind.HISTOGRAM);
        ObservableValue<Boolean> heat = model.kind.isEqualTo(ChartSpec.Kind.HEATMAP);
        Button save = named("save-exploration", button("Save as exploration…", () -> askTitle(navigator), Styles.FLAT));
        Button picture = named("save-picture", iconButton(Feather.IMAGE, "Save the chart as PNG", model::savePicture));
        Stream.of(save, picture)
                .forEach(button -> button.disableProperty()
                        .bind(model.figure
                                .state()
                                .map(state -> model.figure.value().isEmpty())));
        FlowPane bar = styled(
                new FlowPane(
                        spoken(
                                "Kind of chart",
                                choice(
                                        "chart-kind",
                                        FXCollections.observableArrayList(ChartViewModel.KINDS),
                                        model.kind,
                                        ChartView::title)),
                        column("chart-x", "X", model.x, "–"),
                        shownIf(hasY, column("chart-y", "Y", model.y, "Count rows")),
                        shownIf(
                                Bindings.createBooleanBinding(model::takesSecondY, model.kind, model.by, model.y),
                                column("chart-second-y", "and", model.secondY, "–")),
                        shownIf(
                                model.kind
                                        .isNotEqualTo(ChartSpec.Kind.HISTOGRAM)
                                        .and(model.kind.isNotEqualTo(ChartSpec.Kind.HEATMAP)),
                                column("chart-by", "By", model.by, "–")),
                        shownIf(heat, column("chart-colour", "Colour", model.by, "Count rows"))),
                "parameters");
        getChildren()
                .addAll(
                        row(growing(bar), save, picture),
                        message(model.saved, Styles.SUCCESS, Styles.TEXT_SMALL),
                        growing(new AsyncPane<>(
                                model.figure,
                                () -> Placeholders.empty(
                                        Feather.BAR_CHART_2,
                                        "No chart yet",
                                        "Once the rows are in, choose the columns to draw."),
                                figure -> named(
                                        "result-chart",
                                        new ChartPane(model.site.app().palette(), figure::draw)))));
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
        List<String> names = Stream.concat(
                        Stream.of(""), model.answer.store().columns().stream().map(Column::name))
                .toList();
        ComboBox<String> box =
                choice(id, FXCollections.observableArrayList(names), chosen, name -> name.isEmpty() ? none : name);
        box.setPrefWidth(118);
        return labelled(title, box);
    }

    private void askTitle(Navigator navigator) {
        StringProperty title = new SimpleStringProperty("");
        StringProperty question = new SimpleStringProperty("");
        Form form = new Form();
        form.add("Title", field("exploration-title", title, ""));
        form.add("Question", field("exploration-question", question, "What it answers, in a sentence"));
        form.hint("The query, with its variables filled in, and this chart go into your own pack for the database "
                + model.answer.database() + ".");
        ButtonType save = new ButtonType("Save", ButtonBar.ButtonData.OK_DONE);
        Dialog<ButtonType> dialog =
                model.site.app().dialogs().dialog("Save as exploration", form, ButtonType.CANCEL, save);
        dialog.getDialogPane().lookupButton(save).disableProperty().bind(title.isEmpty());
        whenAnswered(dialog, save, () -> model.saveAsExploration(title.get(), question.get(), navigator::packsChanged));
    }
}
