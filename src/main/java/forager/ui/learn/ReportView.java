package forager.ui.learn;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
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
import forager.present.chart.Figure;
import forager.ui.common.ChartPane;
import forager.ui.common.Navigator;
import java.util.Comparator;
import java.util.List;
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
final class ReportView extends VBox {
    private static final int TILE_HEIGHT = 290;

    private final UseViewModel model;
    private final ModelCard card;
    private final Performance report;

    ReportView(UseViewModel model, Navigator navigator) {
        this.model = model;
        this.card = model.card;
        this.report = card.evaluation().leading();
        getChildren()
                .add(paragraph(
                        "Predicts " + card.request().describe() + " on " + card.connection() + ", with seed "
                                + card.request().seed() + ". " + card.rows(),
                        Styles.TEXT_MUTED));
        getChildren()
                .add(styled(
                        row(report.scores().keySet().stream().map(this::score).toArray(Node[]::new)), "headlines"));
        card.latestInWords()
                .ifPresent(words -> getChildren()
                        .add(named(
                                "latest-rows",
                                card.evaluation().latestLeads()
                                        ? styled(row(paragraph(words)), "banner")
                                        : paragraph(words, Styles.TEXT_MUTED))));
        card.evaluation().notes().forEach(note -> getChildren().add(paragraph(note, Styles.TEXT_MUTED)));
        card.evaluation().leaks().forEach(leak -> getChildren().add(leak(leak, navigator)));
        Node importance = tile(
                "Importance: " + card.headlineTitle() + " lost by shuffling"
                        + (card.evaluation().latestLeads() ? ", on rows held out at random" : ""),
                chart(ReportCharts.importance(card.evaluation())));
        switch (card.request().task()) {
            case BINARY -> addCurves(importance);
            case MULTICLASS ->
                getChildren()
                        .add(new HBox(
                                12,
                                tile("Actual classes, by what was predicted", confusion(report.confusion())),
                                importance));
            case REGRESSION ->
                getChildren()
                        .addAll(
                                new HBox(
                                        12,
                                        tile(
                                                "Predicted against actual, for "
                                                        + Quantities.count(
                                                                report.pairs().size(), "row"),
                                                chart(ReportCharts.predictedAgainstActual(report))),
                                        tile("Residuals", chart(ReportCharts.residuals(report)))),
                                new HBox(importance));
        }
        getChildren().add(paragraph("Features: " + String.join(", ", card.features()) + ".", Styles.TEXT_MUTED));
        card.leftOutInWords().forEach(line -> getChildren().add(paragraph(line, Styles.TEXT_MUTED)));
        setSpacing(10);
    }

    static Node tile(String title, Node content) {
        VBox tile = styled(new VBox(label(title, Styles.TEXT_BOLD), growing(spoken(title, content))), "tile");
        tile.setPrefSize(0, TILE_HEIGHT);
        tile.setMinSize(0, TILE_HEIGHT);
        HBox.setHgrow(tile, Priority.ALWAYS);
        return tile;
    }

    private Node chart(Figure figure) {
        return new ChartPane(model.site.app().palette(), figure::draw);
    }

    private Node score(String name) {
        String baseline =
                Evaluation.format(name, requireNonNull(report.baseline().get(name)));
        VBox box = styled(
                new VBox(
                        label(
                                Evaluation.title(name) + (card.evaluation().latestLeads() ? " on the latest rows" : ""),
                                Styles.TEXT_MUTED,
                                Styles.TEXT_SMALL),
                        row(
                                named(
                                        "score-" + name,
                                        label(
                                                Evaluation.format(
                                                        name,
                                                        requireNonNull(
                                                                report.scores().get(name))),
                                                "figure")),
                                label(
                                        baseline
                                                + (card.classes().isEmpty()
                                                        ? " for always the mean"
                                                        : " for always the commonest class"),
                                        Styles.TEXT_MUTED,
                                        Styles.TEXT_SMALL))),
                "headline");
        box.setPrefWidth(0);
        return growing(box);
    }

    private Node leak(Evaluation.Leak leak, Navigator navigator) {
        HBox line = styled(row(paragraph(leak.message()), spacer()), "banner");
        if (model.isFromHere()) {
            if (!leak.openValue().isEmpty() && card.request().only().isEmpty()) {
                line.getChildren()
                        .add(button(
                                "Train on " + leak.openRows() + " only",
                                () -> navigator.train(card.request().withOnly(leak.openRows())),
                                Styles.SMALL,
                                "train-only"));
            }
            line.getChildren()
                    .add(button(
                            "Train without it",
                            () -> navigator.train(card.request().without(List.of(leak.column()))),
                            Styles.SMALL));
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

        slider.valueProperty()
                .map(value -> Math.round(value.doubleValue() * 100) / 100.0)
                .subscribe(threshold -> {
                    Evaluation.Cut cut = report.cuts().stream()
                            .min(Comparator.comparingDouble(each -> Math.abs(each.threshold() - threshold)))
                            .orElseThrow();
                    left.getChildren().setAll(chart(roc.marking(cut.falsePositiveRate(), cut.recall())));
                    right.getChildren().setAll(chart(precision.marking(cut.recall(), cut.precision())));
                    counts.getChildren().setAll(confusion(cut.confusion()));
                    outcome.setText("From " + threshold + " up, the prediction is "
                            + card.classes().get(1) + ": recall " + Quantities.percent(cut.recall())
                            + (Double.isNaN(cut.precision())
                                    ? ""
                                    : ", precision " + Quantities.percent(cut.precision()))
                            + ".");
                });
        outcome.setMinWidth(430);
        getChildren()
                .addAll(
                        row(label("Threshold", Styles.TEXT_MUTED), slider, outcome),
                        new HBox(12, tile("ROC curve", left), tile("Precision and recall", right)),
                        new HBox(
                                12,
                                tile("Actual classes, by what is predicted at this threshold", counts),
                                importance));
    }

    private Node confusion(List<List<Long>> counts) {
        GridPane grid = styled(new GridPane(), "confusion");
        List<String> classes = card.classes();
        grid.add(label("Recall", Styles.TEXT_MUTED), classes.size() + 1, 0);
        for (int actual = 0; actual < classes.size(); actual++) {
            grid.add(label("As " + classes.get(actual), Styles.TEXT_MUTED), actual + 1, 0);
            grid.add(label(classes.get(actual), Styles.TEXT_BOLD), 0, actual + 1);
            for (int predicted = 0; predicted < classes.size(); predicted++) {
                grid.add(
                        label(
                                Quantities.exact(counts.get(actual).get(predicted)),
                                actual == predicted ? "right" : "wrong"),
                        predicted + 1,
                        actual + 1);
            }
            double recall = Evaluation.recall(counts, actual);
            grid.add(
                    label(Double.isNaN(recall) ? "–" : Quantities.percent(recall), Styles.TEXT_BOLD),
                    classes.size() + 1,
                    actual + 1);
        }
        grid.setMinWidth(USE_PREF_SIZE);
        return new ScrollPane(grid);
    }
}
