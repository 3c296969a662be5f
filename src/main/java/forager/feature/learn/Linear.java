package forager.feature.learn;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.feature.pack.TaskKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoostError;

/**
 * Linear and logistic regression, fitted by XGBoost's coordinate descent on standardised numbers.
 *
 * @param scores one for a number or for two classes, and otherwise one for each class
 */
record Linear(TaskKind task, List<ModelInput> inputs, List<Score> scores) implements Predictor {
    private static final int MAX_ROUNDS = 300;

    /** @param weights laid out by {@link ModelInput#width}, and with the scaling taken out again, so that they apply to values as they are */
    record Score(double intercept, List<Double> weights) {}

    static Linear fit(Dataset data, int[] training, Features features, Boosting boosting) {
        TaskKind task = boosting.request().task();
        double[] labels = data.labels(training);
        Scaling target = task == TaskKind.REGRESSION ? standardising(labels) : Scaling.NONE;
        Map<String, Object> settings = Map.ofEntries(
                Map.entry("booster", "gblinear"),
                Map.entry("updater", "coord_descent"),
                Map.entry("eta", task == TaskKind.MULTICLASS ? 0.7 : 1),
                // The penalty is that of one row, and the start is a score of 0.
                Map.entry("lambda", 1.0 / training.length),
                Map.entry("base_score", task == TaskKind.BINARY ? 0.5 : 0));
        byte[] fitted = Boosting.call(() -> {
            DMatrix rows = matrix(features, training);
            try {
                boosting.setLabels(rows, target.apply(labels), labels);
                Booster booster = boosting.train(rows, settings, MAX_ROUNDS, settled(rows));
                try {
                    return booster.toByteArray("json");
                } finally {
                    booster.dispose();
                }
            } finally {
                rows.dispose();
            }
        });
        JsonNode weights =
                Boosting.call(() -> new ObjectMapper().readTree(fitted)).at("/learner/gradient_booster/model/weights");
        int outputs = task == TaskKind.MULTICLASS ? boosting.classes() : 1;
        List<Score> scores = IntStream.range(0, outputs)
                .mapToObj(at ->
                        unscaled(slot -> weights.get(slot * outputs + at).asDouble(), target, features.inputs()))
                .toList();
        return new Linear(task, features.inputs(), scores);
    }

    private static Scaling standardising(double[] labels) {
        double deviation = Math.sqrt(Metrics.variance(labels));
        return new Scaling(Arrays.stream(labels).average().orElse(0), deviation > 0 ? deviation : 1);
    }

    /** Every fifth round, whether the loss has stopped falling. */
    private static Boosting.StopRule settled(DMatrix rows) {
        float[] before = {Float.MAX_VALUE};
        return (round, booster) -> {
            if (round % 5 != 0) {
                return false;
            }
            float loss = Boosting.loss(booster, rows, round);
            boolean settled = loss > before[0] * (1 - 0.0005);
            before[0] = loss;
            return settled;
        };
    }

    /** Only the cells that are not 0. */
    private static DMatrix matrix(Features features, int[] rows) throws XGBoostError {
        List<ModelInput> inputs = features.inputs();
        long[] starts = new long[rows.length + 1];
        // XGBoost ends the whole process if the arrays are longer than their cells.
        long filled = 0;
        for (int i = 0; i < inputs.size(); i++) {
            DoubleStream known =
                    Arrays.stream(rows).mapToDouble(features.column(i)).filter(Double::isFinite);
            filled += inputs.get(i).part() == ColumnPart.NUMBER ? rows.length : known.count();
        }
        int[] slots = new int[Math.toIntExact(filled)];
        float[] cells = new float[slots.length];
        int at = 0;
        for (int row = 0; row < rows.length; row++) {
            int slot = 0;
            for (int i = 0; i < inputs.size(); i++) {
                ModelInput input = inputs.get(i);
                double code = features.column(i).applyAsDouble(rows[row]);
                boolean number = input.part() == ColumnPart.NUMBER;
                if (number || !Double.isNaN(code)) {
                    slots[at] = slot + (number ? (Double.isNaN(code) ? 1 : 0) : (int) code);
                    cells[at++] =
                            number && !Double.isNaN(code) ? (float) ((code - input.mean()) / input.deviation()) : 1;
                }
                slot += input.width();
            }
            starts[row + 1] = at;
        }
        int width = inputs.stream().mapToInt(ModelInput::width).sum();
        return new DMatrix(starts, slots, cells, DMatrix.SparseType.CSR, width, Float.NaN, -1);
    }

    /** @param fitted by slot, with the intercept after the last */
    private static Score unscaled(IntToDoubleFunction fitted, Scaling target, List<ModelInput> inputs) {
        List<Double> weights = new ArrayList<>();
        double intercept = target.offset();
        for (ModelInput input : inputs) {
            for (int i = 0; i < input.width(); i++) {
                boolean scaled = input.part() == ColumnPart.NUMBER && i == 0;
                double weight =
                        fitted.applyAsDouble(weights.size()) * target.scale() / (scaled ? input.deviation() : 1);
                intercept -= scaled ? weight * input.mean() : 0;
                weights.add(weight);
            }
        }
        return new Score(intercept + fitted.applyAsDouble(weights.size()) * target.scale(), weights);
    }

    @Override
    public double[][] predict(double[][] codes) {
        return Arrays.stream(codes).map(this::predictRow).toArray(double[][]::new);
    }

    private double sum(Score score, double[] codes) {
        double sum = score.intercept();
        int slot = 0;
        for (int i = 0; i < codes.length; i++) {
            ModelInput input = inputs.get(i);
            if (Double.isNaN(codes[i])) {
                sum += whenMissing(score, input, slot);
            } else {
                sum += input.part() == ColumnPart.NUMBER
                        ? score.weights().get(slot) * codes[i]
                        : score.weights().get(slot + (int) codes[i]);
            }
            slot += input.width();
        }
        return sum;
    }

    /** What an input adds for NULL, or for an unseen category. */
    static double whenMissing(Score score, ModelInput input, int slot) {
        return input.part() != ColumnPart.NUMBER
                ? 0
                : score.weights().get(slot) * input.mean()
                        + (input.hadMissing() ? score.weights().get(slot + 1) : 0);
    }

    private double[] predictRow(double[] codes) {
        double[] sums = scores.stream().mapToDouble(score -> sum(score, codes)).toArray();
        if (task != TaskKind.MULTICLASS) {
            return new double[] {task == TaskKind.BINARY ? 1 / (1 + Math.exp(-sums[0])) : sums[0]};
        }
        double highest = Arrays.stream(sums).max().orElse(0);
        double total = Arrays.stream(sums).map(sum -> Math.exp(sum - highest)).sum();
        return Arrays.stream(sums).map(sum -> Math.exp(sum - highest) / total).toArray();
    }
}
