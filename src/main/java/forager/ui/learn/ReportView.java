package forager.ui.learn;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.headline;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import forager.core.job.Quantities;
import forager.feature.learn.Evaluation;
import forager.feature.learn.ModelCard;
import forager.feature.learn.Performance;
import forager.feature.learn.ReportCharts;
import forager.feature.learn.TrainRequest;
import forager.present.chart.Figure;
import forager.ui.common.ColumnPane;
import forager.ui.common.ViewContext;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Slider;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** How a model does on the rows that it has not seen. */
final class ReportView extends ColumnPane {
    private static final int TILE_HEIGHT = 290;

    private final PredictViewModel model;
    private final ViewContext context;
    private final ModelCard card;
    private final Performance report;

    ReportView(PredictViewModel model, ViewContext context) {
        this.model = model;
        this.context = context;
        this.card = model.card;
        this.report = card.evaluation().leading();
        Evaluation evaluation = card.evaluation();
        String task = "Predicts " + card.request().describe() + " on " + card.connection();
        addNote(task + ", with seed " + card.request().seed() + ". " + card.rows());
        add(styled(row(report.scores().keySet().stream().map(this::score).toArray(Node[]::new)), "headlines"));
        card.latestInWords()
                .ifPresent(words -> add(named(
                        "latest-rows",
                        evaluation.latestLeads()
                                ? styled(row(paragraph(words)), "banner")
                                : paragraph(words, Styles.TEXT_MUTED))));
        evaluation.notes().forEach(this::addNote);
        evaluation.leaks().forEach(leak -> add(leak(leak)));
        String rows = evaluation.latestLeads() ? ", on rows held out at random" : "";
        Node importance = tile(
                "Importance: " + card.headlineTitle() + " lost by shuffling" + rows,
                context.chart(ReportCharts.importance(evaluation)));
        switch (card.request().task()) {
            case BINARY -> addCurves(importance);
            case MULTICLASS ->
                add(new HBox(
                        12, tile("Actual classes, by what was predicted", confusion(report.confusion())), importance));
            case REGRESSION -> {
                String title = "Predicted against actual, for "
                        + Quantities.count(report.pairs().size(), "row");
                Node fit = tile(title, context.chart(ReportCharts.predictedAgainstActual(report)));
                add(
                        new HBox(12, fit, tile("Residuals", context.chart(ReportCharts.residuals(report)))),
                        new HBox(importance));
            }
        }
        addNote("Features: " + String.join(", ", card.features()) + ".");
        card.leftOutInWords().forEach(this::addNote);
        setSpacing(10);
    }

    private void addNote(String text) {
        add(paragraph(text, Styles.TEXT_MUTED));
    }

    static Node tile(String title, Node content) {
        VBox tile = styled(new VBox(bold(title), growing(spoken(title, content))), "tile");
        tile.setPrefSize(0, TILE_HEIGHT);
        tile.setMinSize(0, TILE_HEIGHT);
        HBox.setHgrow(tile, Priority.ALWAYS);
        return tile;
    }

    private Node score(String name) {
        String title = Evaluation.title(name) + (card.evaluation().latestLeads() ? " on the latest rows" : "");
        String score = Evaluation.format(name, requireNonNull(report.scores().get(name)));
        String baseline =
                Evaluation.format(name, requireNonNull(report.baseline().get(name)));
        String guess = card.classes().isEmpty() ? " for always the mean" : " for always the commonest class";
        return headline(title, named("score-" + name, label(score, "figure")), baseline + guess);
    }

    private Node leak(Evaluation.Leak leak) {
        HBox line = styled(row(paragraph(leak.message()), spacer()), "banner");
        TrainRequest request = card.request();
        if (model.isFromHere()) {
            if (!leak.openValue().isEmpty() && request.only().isEmpty()) {
                Runnable only = () -> context.navigator().train(request.withOnly(leak.openRows()));
                line.getChildren()
                        .add(button("Train on " + leak.openRows() + " only", only, Styles.SMALL, "train-only"));
            }
            Runnable without = () -> context.navigator().train(request.without(List.of(leak.column())));
            line.getChildren().add(button("Train without it", without, Styles.SMALL));
        }
        return line;
    }

    private void addCurves(Node importance) {
        List<String> name = List.of("Model");
        Figure roc = ReportCharts.roc(List.of(card), name);
        Figure precision = ReportCharts.precisionRecall(List.of(card), name);
        StackPane left = new StackPane();
        StackPane right = new StackPane();
        StackPane counts = new StackPane();
        Label outcome = named("threshold-outcome", paragraph(""));
        Slider slider = named("threshold", growing(spoken("Threshold", new Slider(0, 1, 0.5))));
        slider.setBlockIncrement(0.01);

        ObservableValue<Double> rounded =
                slider.valueProperty().map(value -> Math.round(value.doubleValue() * 100) / 100.0);
        rounded.subscribe(threshold -> {
            Evaluation.Cut cut = Collections.min(
                    report.cuts(), Comparator.comparingDouble(each -> Math.abs(each.threshold() - threshold)));
            left.getChildren().setAll(context.chart(roc.marking(cut.falsePositiveRate(), cut.recall())));
            right.getChildren().setAll(context.chart(precision.marking(cut.recall(), cut.precision())));
            counts.getChildren().setAll(confusion(cut.confusion()));
            String scores = "recall " + Quantities.percent(cut.recall())
                    + (Double.isNaN(cut.precision()) ? "" : ", precision " + Quantities.percent(cut.precision()));
            String predicted = card.classes().get(1);
            outcome.setText("From " + threshold + " up, the prediction is " + predicted + ": " + scores + ".");
        });
        outcome.setMinWidth(430);
        add(row(muted("Threshold"), slider, outcome));
        add(new HBox(12, tile("ROC curve", left), tile("Precision and recall", right)));
        add(new HBox(12, tile("Actual classes, by what is predicted at this threshold", counts), importance));
    }

    private Node confusion(List<List<Long>> counts) {
        GridPane grid = styled(new GridPane(), "confusion");
        List<String> classes = card.classes();
        grid.add(muted("Recall"), classes.size() + 1, 0);
        for (int actual = 0; actual < classes.size(); actual++) {
            grid.add(muted("As " + classes.get(actual)), actual + 1, 0);
            grid.add(bold(classes.get(actual)), 0, actual + 1);
            for (int predicted = 0; predicted < classes.size(); predicted++) {
                String count = Quantities.exact(counts.get(actual).get(predicted));
                grid.add(label(count, actual == predicted ? "right" : "wrong"), predicted + 1, actual + 1);
            }
            double recall = Evaluation.recall(counts, actual);
            grid.add(bold(Double.isNaN(recall) ? "–" : Quantities.percent(recall)), classes.size() + 1, actual + 1);
        }
        grid.setMinWidth(USE_PREF_SIZE);
        return new ScrollPane(grid);
    }
}
