package forager.feature.learn;

import forager.core.job.Progress;
import forager.feature.pack.TaskKind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;

/** Boosted trees. They take the inputs' codes, categories and NaN included, with no more than a {@link Scaling}. */
final class Trees implements Predictor {
    private static final int MOST_ROUNDS = 200;
    private static final int ROUNDS_FOR_FEW_ROWS = 50;
    private static final int FEW_ROWS = 1000;
    private static final int PATIENCE = 8;
    /** A round must lower the loss by this share to count as better. */
    private static final double GAIN = 0.0005;

    private static final int BATCH = 50_000;

    private final Booster booster;
    private final List<ModelInput> inputs;

    private final Scaling target;

    private Trees(Booster booster, List<ModelInput> inputs, Scaling target) {
        this.booster = booster;
        this.inputs = inputs;
        this.target = target;
    }

    static Trees read(byte[] saved, List<ModelInput> inputs, Scaling target) {
        return new Trees(Boosting.call(() -> XGBoost.loadModel(saved)), inputs, target);
    }

    /** @param stopping the training rows, with some held out to say when to stop, which is done only if there are many */
    static Trees fit(
            Dataset data,
            int[] training,
            Split stopping,
            Features features,
            int classes,
            TrainRequest request,
            Progress progress) {
        boolean stopsEarly = training.length >= FEW_ROWS && stopping.heldOut().length > 0;
        int[] learnt = stopsEarly ? stopping.training() : training;
        int[] watching = stopsEarly ? stopping.heldOut() : Arrays.copyOf(training, 1);
        Scaling target = classes == 0 ? Scaling.ofTarget(data.labels(training)) : Scaling.NONE;
        return Boosting.call(() -> {
            DMatrix rows = matrix(features, learnt);
            DMatrix check = matrix(features, watching);
            try {
                double[] labels =
                        Arrays.stream(data.labels(learnt)).map(target::apply).toArray();
                Boosting.label(rows, labels, request.task(), labels);
                Boosting.label(
                        check,
                        Arrays.stream(data.labels(watching)).map(target::apply).toArray(),
                        request.task(),
                        labels);
                Map<String, Object> settings = Map.of(
                        "tree_method",
                        "hist",
                        "eta",
                        0.2,
                        // Deeper trees learn a rare class's few rows by heart.
                        "max_depth",
                        request.task() == TaskKind.MULTICLASS ? 3 : 6,
                        "min_child_weight",
                        lightestLeaf(labels, request.task()));
                return new Trees(
                        Boosting.train(
                                rows,
                                request,
                                classes,
                                settings,
                                stopsEarly ? MOST_ROUNDS : ROUNDS_FOR_FEW_ROWS,
                                stopsEarly ? noLongerGaining(check) : (round, so) -> false,
                                progress),
                        features.inputs(),
                        target);
            } finally {
                rows.dispose();
                check.dispose();
            }
        });
    }

    /** With several classes, one row of a rare class weighs as much as hundreds of others, and must not make a leaf by itself. */
    private static double lightestLeaf(double[] labels, TaskKind task) {
        double usual = Math.min(200, labels.length / 1000.0);
        if (task != TaskKind.MULTICLASS) {
            return usual;
        }
        double heaviestRow =
                Arrays.stream(Boosting.classWeights(labels, labels)).max().orElse(1);
        return Math.max(usual, Math.min(heaviestRow, labels.length / 200.0));
    }

    private static Boosting.Ending noLongerGaining(DMatrix check) {
        float[] best = {Float.MAX_VALUE};
        int[] bestRound = {0};
        return (round, booster) -> {
            float[] loss = new float[1];
            booster.evalSet(new DMatrix[] {check}, new String[] {"check"}, round, loss);
            if (loss[0] < best[0] * (1 - GAIN)) {
                best[0] = loss[0];
                bestRound[0] = round;
            }
            return round - bestRound[0] >= PATIENCE;
        };
    }

    private static DMatrix matrix(Features features, int[] rows) throws XGBoostError {
        List<ModelInput> inputs = features.inputs();
        float[] cells = new float[Math.multiplyExact(rows.length, inputs.size())];
        for (int from = 0; from < rows.length; from += BATCH) {
            fill(
                    cells,
                    from * inputs.size(),
                    features.codes(Arrays.copyOfRange(rows, from, Math.min(rows.length, from + BATCH))),
                    inputs);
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
                        .map(output -> IntStream.range(0, output.length)
                                .mapToDouble(i -> target.undo(output[i]))
                                .toArray())
                        .toArray(double[][]::new);
            } finally {
                rows.dispose();
            }
        });
    }

    @Override
    public Scaling targetScaling() {
        return target;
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
