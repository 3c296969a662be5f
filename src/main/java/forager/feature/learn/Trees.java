package forager.feature.learn;

import forager.feature.pack.TaskKind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;

/** Boosted trees. They take the inputs' codes, categories and NaN included, with no more than a {@link Scaling}. */
record Trees(Booster booster, List<ModelInput> inputs, Scaling targetScaling) implements Predictor {
    private static final int MAX_ROUNDS = 200;
    private static final int ROUNDS_FOR_FEW_ROWS = 50;
    private static final int FEW_ROWS = 1000;
    private static final int PATIENCE = 8;
    /** A round must lower the loss by this share to count as better. */
    private static final double GAIN = 0.0005;

    private static final int BATCH = 50_000;

    static Trees read(byte[] saved, List<ModelInput> inputs, Scaling target) {
        return new Trees(Boosting.call(() -> XGBoost.loadModel(saved)), inputs, target);
    }

    /** @param stopping the training rows, with some held out to say when to stop, which is done only if there are many */
    static Trees fit(Dataset data, int[] training, Split stopping, Features features, Boosting boosting) {
        TaskKind task = boosting.request().task();
        boolean stopsEarly = training.length >= FEW_ROWS && stopping.heldOut().length > 0;
        int[] learnt = stopsEarly ? stopping.training() : training;
        int[] watching = stopsEarly ? stopping.heldOut() : Arrays.copyOf(training, 1);
        Scaling target = task == TaskKind.REGRESSION ? Scaling.ofTarget(data.labels(training)) : Scaling.NONE;
        double[] labels = target.apply(data.labels(learnt));
        // Deeper trees learn a rare class's few rows by heart.
        int depth = task == TaskKind.MULTICLASS ? 3 : 6;
        Map<String, Object> settings = Map.of(
                "tree_method", "hist", "eta", 0.2, "max_depth", depth, "min_child_weight", minLeafWeight(labels, task));
        return Boosting.call(() -> {
            DMatrix rows = matrix(features, learnt);
            DMatrix check = matrix(features, watching);
            try {
                boosting.setLabels(rows, labels, labels);
                boosting.setLabels(check, target.apply(data.labels(watching)), labels);
                Booster booster = stopsEarly
                        ? boosting.train(rows, settings, MAX_ROUNDS, noLongerGaining(check))
                        : boosting.train(rows, settings, ROUNDS_FOR_FEW_ROWS, (round, unused) -> false);
                return new Trees(booster, features.inputs(), target);
            } finally {
                rows.dispose();
                check.dispose();
            }
        });
    }

    /** With several classes, one row of a rare class weighs as much as hundreds of others, and must not make a leaf by itself. */
    private static double minLeafWeight(double[] labels, TaskKind task) {
        double usual = Math.min(200, labels.length / 1000.0);
        if (task != TaskKind.MULTICLASS) {
            return usual;
        }
        double heaviestRow =
                Arrays.stream(Boosting.classWeights(labels, labels)).max().orElse(1);
        return Math.max(usual, Math.min(heaviestRow, labels.length / 200.0));
    }

    private static Boosting.StopRule noLongerGaining(DMatrix check) {
        float[] best = {Float.MAX_VALUE};
        int[] bestRound = {0};
        return (round, booster) -> {
            float loss = Boosting.loss(booster, check, round);
            if (loss < best[0] * (1 - GAIN)) {
                best[0] = loss;
                bestRound[0] = round;
            }
            return round - bestRound[0] >= PATIENCE;
        };
    }

    private static DMatrix matrix(Features features, int[] rows) throws XGBoostError {
        List<ModelInput> inputs = features.inputs();
        float[] cells = new float[Math.multiplyExact(rows.length, inputs.size())];
        for (int from = 0; from < rows.length; from += BATCH) {
            int[] batch = Arrays.copyOfRange(rows, from, Math.min(rows.length, from + BATCH));
            fill(cells, from * inputs.size(), features.codes(batch), inputs);
        }
        return matrix(cells, inputs);
    }

    private static void fill(float[] cells, int from, double[][] codes, List<ModelInput> inputs) {
        int at = from;
        for (double[] row : codes) {
            for (int i = 0; i < row.length; i++) {
                double code = inputs.get(i).scaling().apply(row[i]);
                cells[at++] = (float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, code));
            }
        }
    }

    private static DMatrix matrix(float[] cells, List<ModelInput> inputs) throws XGBoostError {
        DMatrix matrix = new DMatrix(cells, cells.length / inputs.size(), inputs.size(), Float.NaN);
        matrix.setFeatureTypes(inputs.stream()
                .map(input -> input.part() == ColumnPart.NUMBER ? "q" : "c")
                .toArray(String[]::new));
        return matrix;
    }

    @Override
    public double[][] predict(double[][] codes) {
        float[] cells = new float[codes.length * inputs.size()];
        fill(cells, 0, codes, inputs);
        return Boosting.call(() -> {
            DMatrix rows = matrix(cells, inputs);
            try {
                return Arrays.stream(booster.predict(rows))
                        .map(targetScaling::undo)
                        .toArray(double[][]::new);
            } finally {
                rows.dispose();
            }
        });
    }

    /** @param format json, or ubj for its binary form */
    byte[] save(String format) {
        return Boosting.call(() -> booster.toByteArray(format));
    }

    @Override
    public void close() {
        booster.dispose();
    }
}
