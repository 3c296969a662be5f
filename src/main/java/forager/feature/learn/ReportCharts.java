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

/** The charts of a model's report, and of several models side by side. */
public final class ReportCharts {
    private ReportCharts() {}

    /** @param names one for each model */
    public static Figure roc(List<ModelCard> cards, List<String> names) {
        return curves(
                cards,
                names,
                "false_positive_rate",
                Evaluation.Cut::falsePositiveRate,
                "recall",
                Evaluation.Cut::recall,
                " diagonal");
    }

    public static Figure precisionRecall(List<ModelCard> cards, List<String> names) {
        return curves(cards, names, "recall", Evaluation.Cut::recall, "precision", Evaluation.Cut::precision, "");
    }

    private static Figure curves(
            List<ModelCard> cards,
            List<String> names,
            String x,
            ToDoubleFunction<Evaluation.Cut> across,
            String y,
            ToDoubleFunction<Evaluation.Cut> up,
            String more) {
        List<Row> points = new ArrayList<>();
        for (int i = 0; i < cards.size(); i++) {
            for (Evaluation.Cut cut : cards.get(i).evaluation().leading().cuts()) {
                if (Double.isFinite(up.applyAsDouble(cut))) {
                    points.add(Row.of(across.applyAsDouble(cut), up.applyAsDouble(cut), names.get(i)));
                }
            }
        }
        return draw(
                "line x=" + x + " y=" + y + " by=model" + more, x + " double, " + y + " double, model string", points);
    }

    public static Figure predictedAgainstActual(Performance report) {
        return draw(
                "scatter x=actual y=predicted diagonal",
                "actual double, predicted double",
                report.pairs().stream()
                        .map(pair -> Row.of(pair.actual(), pair.predicted()))
                        .toList());
    }

    public static Figure residuals(Performance report) {
        return draw(
                "histogram x=actual_less_predicted",
                "actual_less_predicted double",
                report.pairs().stream()
                        .map(pair -> Row.of(pair.actual() - pair.predicted()))
                        .toList());
    }

    public static Figure importance(Evaluation report) {
        return draw(
                "ranking x=feature y=loss",
                "feature string, loss double",
                report.importance().stream()
                        .map(each -> Row.of(each.column().replace('_', ' '), Math.max(0, each.loss())))
                        .toList());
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
