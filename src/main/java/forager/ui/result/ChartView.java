package forager.ui.result;

import static forager.ui.common.Controls.checkBox;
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
import forager.present.chart.ChartData;
import forager.present.chart.ChartSpec;
import forager.present.chart.ChartStyle;
import forager.present.chart.Labels;
import forager.present.chart.NumberStyle;
import forager.present.chart.Statistic;
import forager.present.results.ShownRows;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.ColumnPane;
import forager.ui.common.Controls;
import forager.ui.common.Form;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.Observable;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

public final class ChartView extends ColumnPane {
    private final ChartViewModel model;

    /** @param grid what the result's grid shows, which is asked whenever the chart comes into view */
    ChartView(ChartViewModel model, ViewContext context, Supplier<Optional<ShownRows>> grid) {
        this.model = model;
        model.follow(grid.get());
        sceneProperty().subscribe((before, scene) -> {
            if (scene != null) {
                model.follow(grid.get());
            }
        });
        CheckBox onlyShown = checkBox("chart-only-shown", "", model.onlyShown);
        onlyShown.setMnemonicParsing(false);
        onlyShown.textProperty().bind(model.gridRows);
        BooleanBinding hasY = model.kind.isNotEqualTo(ChartSpec.Kind.HISTOGRAM);
        BooleanBinding heat = model.kind.isEqualTo(ChartSpec.Kind.HEATMAP);
        Observable[] choices = {model.kind, model.y, model.by, model.statistic};
        BooleanBinding hasSecondY = Bindings.createBooleanBinding(model::takesSecondY, choices);
        BooleanBinding hasMeasure = Bindings.createBooleanBinding(model::takesMeasure, choices);
        BooleanBinding hasPer = Bindings.createBooleanBinding(model::takesPer, choices);
        Button style = iconButton("chart-style", Feather.TYPE, "Title and number format", () -> askStyle(context));
        Button save = iconButton("save-exploration", Feather.BOOKMARK, "Save as exploration…", () -> askTitle(context));
        Button picture = iconButton("save-picture", Feather.IMAGE, "Save the chart as PNG", model::savePicture);
        ObservableValue<Boolean> blank = model.figure.state().map(state -> !(state instanceof AsyncState.Done));
        ComboBox<Statistic> measure =
                choice("chart-measure", List.of(Statistic.values()), model.statistic, Statistic::title);
        measure.setTooltip(
                new Tooltip("The measure: how the rows that share a bar, a point or a cell become one number"));
        measure.setPrefWidth(112);
        ComboBox<ChartSpec.Kind> kind = choice("chart-kind", ChartViewModel.KINDS, model.kind, ChartView::title);
        kind.setPrefWidth(124);
        FlowPane bar = flow(
                spoken("Kind of chart", kind),
                column("chart-x", "X", model.x, "–"),
                shownIf(hasY, column("chart-y", "Y", model.y, "Count rows")),
                shownIf(hasSecondY, column("chart-second-y", "and", model.secondY, "–")),
                shownIf(heat, column("chart-colour", "Colour", model.by, "Count rows")),
                shownIf(hasMeasure, spoken("Measure", measure)),
                shownIf(hasPer, column("chart-per", "per", model.per, "–")),
                shownIf(hasY.and(heat.not()), column("chart-by", "By", model.by, "–")));
        bar.setStyle("-fx-hgap: 8;");
        Node idle = Placeholders.empty(
                Feather.BAR_CHART_2, "No chart yet", "Once the rows are in, choose the columns to draw.");
        Node chart = new AsyncPane<>(model.figure, idle, data -> styled(data, context), model::draw);
        add(row(growing(bar), new HBox(disabledIf(blank, style), disabledIf(blank, save), disabledIf(blank, picture))));
        add(shownIf(model.gridRows.isNotEmpty(), onlyShown));
        add(message(model.saved, Styles.SUCCESS, Styles.TEXT_SMALL), growing(chart));
        setSpacing(6);
    }

    private Node styled(ChartData data, ViewContext context) {
        StackPane pane = new StackPane();
        Controls.follow(
                pane,
                model.style,
                style -> pane.getChildren()
                        .setAll(named(
                                "result-chart",
                                context.chart(data.styled(style)).withZoomButtons())));
        return pane;
    }

    private static String title(ChartSpec.Kind kind) {
        return switch (kind) {
            case STACKED -> "Stacked bar";
            case BOX -> "Box plot";
            case HEATMAP -> "Heat map";
            default -> Labels.title(kind.name().toLowerCase(Locale.ROOT));
        };
    }

    private Node column(String id, String title, StringProperty chosen, String none) {
        ComboBox<String> box = choiceOrNone(id, namesOrNone(model.result.store().columns()), chosen, none);
        box.setPrefWidth(118);
        return labelled(title, box);
    }

    private void askStyle(ViewContext context) {
        StringProperty title = new SimpleStringProperty(model.style.get().title());
        ObjectProperty<NumberStyle> numbers =
                new SimpleObjectProperty<>(model.style.get().numbers());
        Form form = new Form();
        Node first = field("chart-title", title, "None");
        form.add("Title", first);
        form.add("Numbers", choice("chart-numbers", List.of(NumberStyle.values()), numbers, NumberStyle::title));
        form.ask(
                context.dialogs(),
                "Title and number format",
                "Apply",
                () -> model.style.set(new ChartStyle(title.get(), numbers.get())));
        Platform.runLater(first::requestFocus);
    }

    private void askTitle(ViewContext context) {
        StringProperty title = new SimpleStringProperty(model.style.get().title());
        StringProperty question = new SimpleStringProperty("");
        Form form = new Form();
        form.add("Title", field("exploration-title", title, ""));
        form.add("Question", field("exploration-question", question, "What it answers, in a sentence"));
        form.hint("The query, with its variables filled in, and this chart go into your own pack for the database "
                + model.result.database() + "."
                + (model.gridRows.get().isEmpty() ? "" : " The grid's filter and sort do not."));
        Runnable save = () -> model.saveAsExploration(title.get(), question.get(), context.navigator()::packsChanged);
        disabledIf(title.isEmpty(), form.ask(context.dialogs(), "Save as exploration", "Save", save));
    }
}
