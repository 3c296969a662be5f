package forager.feature.learn;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.present.chart.ChartSpec;
import forager.present.chart.Charts;
import forager.present.chart.Figure;
import forager.present.chart.Labels;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The charts of a model's report, and of several models side by side. */
public final class ReportCharts {
    private ReportCharts() {}

    /** @param names one for each model */
    public static Figure roc(List<ModelCard> cards, List<String> names) {
        List<Row> points = points(cards, names, Evaluation.Cut::falsePositiveRate, Evaluation.Cut::recall);
        return draw(
                "line x=false_positive_rate y=recall by=model diagonal",
                "false_positive_rate double, recall double, model string",
                points);
    }

    public static Figure precisionRecall(List<ModelCard> cards, List<String> names) {
        List<Row> points = points(cards, names, Evaluation.Cut::recall, Evaluation.Cut::precision);
        return draw("line x=recall y=precision by=model", "recall double, precision double, model string", points);
    }

    private static List<Row> points(
            List<ModelCard> cards,
            List<String> names,
            ToDoubleFunction<Evaluation.Cut> x,
            ToDoubleFunction<Evaluation.Cut> y) {
        List<Row> points = new ArrayList<>();
        for (int i = 0; i < cards.size(); i++) {
            for (Evaluation.Cut cut : cards.get(i).evaluation().leading().cuts()) {
                if (Double.isFinite(y.applyAsDouble(cut))) {
                    points.add(Row.of(x.applyAsDouble(cut), y.applyAsDouble(cut), names.get(i)));
                }
            }
        }
        return points;
    }

    public static Figure predictedAgainstActual(Performance report) {
        Stream<Row> points = report.pairs().stream().map(pair -> Row.of(pair.actual(), pair.predicted()));
        return draw("scatter x=actual y=predicted diagonal", "actual double, predicted double", points.toList());
    }

    public static Figure residuals(Performance report) {
        Stream<Row> errors = report.pairs().stream().map(pair -> Row.of(pair.actual() - pair.predicted()));
        return draw("histogram x=actual_less_predicted", "actual_less_predicted double", errors.toList());
    }

    public static Figure importance(Evaluation report) {
        Stream<Row> bars = report.importance().stream()
                .map(each -> Row.of(each.column().replace('_', ' '), Math.max(0, each.loss())));
        return draw("ranking x=feature y=loss", "feature string, loss double", bars.toList());
    }

    /** The scores that run from 0 to 1. */
    public static Figure scores(List<ModelCard> cards, List<String> names) {
        List<Row> bars = new ArrayList<>();
        for (int i = 0; i < cards.size(); i++) {
            String name = names.get(i);
            cards.get(i).evaluation().scores().forEach((score, value) -> {
                if (!Evaluation.isError(score)) {
                    bars.add(Row.of(Evaluation.title(score), name, value));
                }
            });
        }
        return draw("bar x=score y=value by=model", "score string, model string, value double", bars);
    }

    private static Figure draw(String spec, String columns, List<Row> rows) {
        return Charts.prepare(ChartSpec.parse(spec), Result.of(columns, rows), Labels.NONE);
    }
}
