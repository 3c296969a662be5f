package forager.learn;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.job.Quantities;
import forager.warehouse.Result;
import forager.warehouse.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that is known of a model but its weights or trees: where it came from, what it takes and gives, and how good it is.
 *
 * @param id sorts by when it was trained
 * @param classes the target's, as text and in order; empty for a regression
 * @param leftOut the reason for each column that is no feature
 */
public record ModelCard(
        String id,
        String trained,
        String connection,
        TrainRequest request,
        String targetType,
        List<String> classes,
        List<Input> inputs,
        Map<String, String> leftOut,
        long trainingRows,
        long heldOutRows,
        long rowsWithoutTarget,
        Evaluation evaluation) {

    /** The columns' names. */
    public List<String> features() {
        return inputs.stream().map(Input::column).distinct().toList();
    }

    public String title() {
        return request.target() + " by " + request.learner().name().toLowerCase(Locale.ROOT);
    }

    /** Such as "AUC 0.986". */
    public String headline() {
        String score = Metrics.headline(request.task());
        return Evaluation.title(score) + " "
                + Evaluation.format(requireNonNull(evaluation.scores().get(score)));
    }

    public String rows() {
        return "Learnt from " + Quantities.count(trainingRows, "row") + ", and judged on "
                + Quantities.exact(heldOutRows) + " others."
                + (rowsWithoutTarget == 0
                        ? ""
                        : " Left out, for having no " + request.target() + ": "
                                + Quantities.count(rowsWithoutTarget, "row") + ".");
    }

    /** One line for each reason. */
    public List<String> leftOutInWords() {
        return leftOut.keySet().stream()
                .collect(Collectors.groupingBy(
                        column -> requireNonNull(leftOut.get(column)), TreeMap::new, joining(", ")))
                .entrySet()
                .stream()
                .map(reason -> "Not used, because " + reason.getKey() + ": " + reason.getValue() + ".")
                .toList();
    }

    public Result scores() {
        return Result.of(
                "score string, model double, baseline double",
                evaluation.scores().entrySet().stream()
                        .map(score -> Row.of(
                                score.getKey(),
                                score.getValue(),
                                evaluation.baseline().get(score.getKey())))
                        .toList());
    }

    /** The report as one JSON object, without the points of its curves. */
    public String toJson() {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("id", id);
        report.put("table", request.table());
        report.put("only", request.only());
        report.put("target", request.target());
        report.put("task", request.task().name().toLowerCase(Locale.ROOT));
        report.put("learner", request.learner().name().toLowerCase(Locale.ROOT));
        report.put("seed", request.seed());
        report.put("features", features());
        report.put("left_out", leftOut);
        report.put("training_rows", trainingRows);
        report.put("held_out_rows", heldOutRows);
        report.put("rows_without_target", rowsWithoutTarget);
        report.putAll(evaluation.scores());
        report.put("baseline", evaluation.baseline());
        if (!classes.isEmpty()) {
            report.put("classes", classes);
            report.put("confusion", evaluation.confusion());
        }
        report.put("importance", evaluation.importance());
        report.put(
                "warnings",
                evaluation.leaks().stream().map(Evaluation.Leak::message).toList());
        return ModelFile.JSON.valueToTree(report).toPrettyString();
    }

    public static Result asResult(List<ModelCard> cards) {
        List<String> scores = List.of("auc", "accuracy", "mean_recall", "r2", "rmse", "mae");
        return Result.of(
                "id string, table string, only string, target string, learner string, seed bigint, features bigint, training_rows bigint, "
                        + String.join(" double, ", scores) + " double",
                cards.stream()
                        .map(card -> Row.of(Stream.concat(
                                        Stream.<Object>of(
                                                card.id,
                                                card.request.table(),
                                                card.request.only(),
                                                card.request.target(),
                                                card.request.learner().name().toLowerCase(Locale.ROOT),
                                                card.request.seed(),
                                                (long) card.features().size(),
                                                card.trainingRows),
                                        scores.stream().map(card.evaluation.scores()::get))
                                .toArray()))
                        .toList());
    }
}
