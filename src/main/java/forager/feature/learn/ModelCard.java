package forager.feature.learn;

import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of a model but its weights or trees: where it came from, what it takes and gives, and how good it is.
 *
 * @param id sorts by when it was trained
 * @param classes the target's, as text and in order; empty for a regression
 * @param targetScaling what was done to a regression's target for trees to learn it
 * @param leftOut the reason for each column that is no feature
 */
public record ModelCard(
        String id,
        String trained,
        String connection,
        TrainRequest request,
        String targetType,
        List<String> classes,
        Scaling targetScaling,
        List<ModelInput> inputs,
        Map<String, String> leftOut,

        long rowsWithoutTarget,
        Evaluation evaluation) {

    private static final List<String> LISTED_SCORES = List.of("auc", "accuracy", "mean_recall", "r2", "rmse", "mae");
    private static final String RANDOM_ROWS = "random_rows";
    private static final String LATEST_ROWS = "latest_rows";

    /** The columns' names. */
    public List<String> features() {
        return inputs.stream().map(ModelInput::column).distinct().toList();
    }

    boolean hasCategories() {
        return inputs.stream().anyMatch(input -> input.part() != ColumnPart.NUMBER);
    }

    public String title() {
        return request.target() + " by " + request.learner().lowerCase();
    }

    /** Such as "AUC 0.986", or "R² 0.310 on the latest rows". */
    public String headline() {
        return evaluation.leading().headlineInWords(request.task())
                + (evaluation.latestLeads() ? " on the latest rows" : "");
    }

    /** Such as "AUC". */
    public String headlineTitle() {
        return Evaluation.title(Metrics.headline(request.task()));
    }

    public String rows() {
        return "Learnt from " + Quantities.count(evaluation.random().trainingRows(), "row") + ", and judged on "
                + Quantities.exact(evaluation.random().heldOutRows()) + " others."
                + (rowsWithoutTarget == 0
                        ? ""
                        : " Left out, for having no " + request.target() + ": "
                                + Quantities.count(rowsWithoutTarget, "row") + ".");
    }

    /** Both kinds of score, and which one leads; empty if the table has no time column. */
    public Optional<String> latestInWords() {
        return evaluation.latest().stream().findFirst().map(latest -> {
            String random = evaluation.random().headlineInWords(request.task());
            return "On the latest " + Quantities.count(latest.performance().heldOutRows(), "row") + ", with "
                    + latest.column() + " from " + latest.from()
                    + ", a model that learnt from the earlier ones gives "
                    + latest.performance().headlineInWords(request.task())
                    + (evaluation.latestLeads()
                            ? ". That is much worse than " + random
                                    + " on rows held out at random, so the scores shown are those of the latest rows."
                            : ", against " + random + " on rows held out at random.");
        });
    }

    private String judgedOn() {
        return evaluation.latestLeads() ? LATEST_ROWS : RANDOM_ROWS;
    }

    /** One line for each reason. */
    public List<String> leftOutInWords() {
        Map<String, String> byReason = new TreeMap<>();
        leftOut.forEach((column, reason) -> byReason.merge(reason, column, (others, added) -> others + ", " + added));
        List<String> lines = new ArrayList<>();
        byReason.forEach((reason, columns) -> lines.add("Not used, because " + reason + ": " + columns + "."));
        return lines;
    }

    /** The leading scores beside their baseline, and for a table with a time column, both kinds. */
    public Result scores() {
        List<Map<String, Double>> columns = new ArrayList<>(
                List.of(evaluation.scores(), evaluation.leading().baseline()));
        String names = "score string, model double, baseline double";
        if (!evaluation.latest().isEmpty()) {
            columns.add(evaluation.random().scores());
            columns.add(evaluation.latest().get(0).performance().scores());
            names += ", " + RANDOM_ROWS + " double, " + LATEST_ROWS + " double";
        }
        List<Row> rows = new ArrayList<>();
        for (String score : evaluation.scores().keySet()) {
            List<@Nullable Object> values = new ArrayList<>(List.of(score));
            columns.forEach(column -> values.add(column.get(score)));
            rows.add(new Row(values));
        }
        return Result.of(names, rows);
    }

    /** The report as one JSON object, without the points of its curves. */
    public String toJson() {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("id", id);
        report.put("table", request.table());
        report.put("only", request.only());
        report.put("target", request.target());
        report.put("task", request.task().name().toLowerCase(Locale.ROOT));
        report.put("learner", request.learner().lowerCase());
        report.put("seed", request.seed());
        report.put("features", features());
        report.put("left_out", leftOut);
        report.put("training_rows", evaluation.random().trainingRows());
        report.put("held_out_rows", evaluation.random().heldOutRows());
        report.put("rows_without_target", rowsWithoutTarget);
        report.putAll(evaluation.scores());
        report.put("baseline", evaluation.leading().baseline());
        report.put("judged_on", judgedOn());
        report.put(RANDOM_ROWS, toJson(evaluation.random()));
        for (Evaluation.Latest latest : evaluation.latest()) {
            ObjectNode scores = toJson(latest.performance());
            report.put(LATEST_ROWS, scores.put("column", latest.column()).put("from", latest.from()));
        }
        if (!classes.isEmpty()) {
            report.put("classes", classes);
            report.put("confusion", evaluation.leading().confusion());
        }
        report.put("importance", evaluation.importance());
        List<String> warnings = new ArrayList<>();
        if (evaluation.latestLeads()) {
            latestInWords().ifPresent(warnings::add);
        }
        evaluation.leaks().forEach(leak -> warnings.add(leak.message()));
        report.put("warnings", warnings);
        report.put("notes", evaluation.notes());
        return ModelFile.JSON.valueToTree(report).toPrettyString();
    }

    private static ObjectNode toJson(Performance performance) {
        ObjectNode json = ModelFile.JSON.valueToTree(performance.scores());
        json.set("baseline", ModelFile.JSON.valueToTree(performance.baseline()));
        return json.put("training_rows", performance.trainingRows()).put("held_out_rows", performance.heldOutRows());
    }

    public static Result asResult(List<ModelCard> cards) {
        return Result.of(
                "id string, table string, only string, target string, learner string, seed bigint, features bigint, training_rows bigint, "
                        + String.join(" double, ", LISTED_SCORES) + " double, judged_on string",
                cards.stream().map(ModelCard::asRow).toList());
    }

    private Row asRow() {
        List<@Nullable Object> values = new ArrayList<>(List.of(id, request.table(), request.only(), request.target()));
        values.addAll(List.of(
                request.learner().lowerCase(), request.seed(), (long) features().size()));
        values.add(evaluation.random().trainingRows());
        LISTED_SCORES.forEach(score -> values.add(evaluation.scores().get(score)));
        values.add(judgedOn());
        return new Row(values);
    }
}
