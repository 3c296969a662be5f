package forager.learn;

import forager.job.Progress;
import forager.pack.TaskKind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;

/** Boosted trees. They take the inputs' codes as they are, categories and NaN included. */
final class Trees implements Predictor {
    private static final int MOST_ROUNDS = 200;
    private static final int ROUNDS_FOR_FEW_ROWS = 50;
    private static final int FEW_ROWS = 1000;
    private static final int PATIENCE = 8;
    /** A round must lower the loss by this share to count as better. */
    private static final double GAIN = 0.0005;

    private static final int BATCH = 50_000;

    private final Booster booster;
    private final List<Input> inputs;

    private Trees(Booster booster, List<Input> inputs) {
        this.booster = booster;
        this.inputs = inputs;
    }

    static Trees read(byte[] saved, List<Input> inputs) {
        return new Trees(Boosting.call(() -> XGBoost.loadModel(saved)), inputs);
    }

    /** A tenth of the training rows says when to stop. */
    static Trees fit(
            Dataset data, int[] training, List<Input> inputs, int classes, TrainRequest request, Progress progress) {
        int watched = training.length < FEW_ROWS ? 0 : training.length / 10;
        int[] learnt = Arrays.copyOfRange(training, watched, training.length);
        int[] watching = Arrays.copyOf(training, Math.max(1, watched));
        return Boosting.call(() -> {
            DMatrix rows = matrix(data, learnt, inputs);
            DMatrix check = matrix(data, watching, inputs);
            try {
                double[] labels = data.labels(learnt);
                Boosting.label(rows, labels, request.task(), labels);
                Boosting.label(check, data.labels(watching), request.task(), labels);
                Map<String, Object> settings = Map.of(
                        "tree_method",
                        "hist",
                        "eta",
                        0.2,
                        // Deeper trees learn a rare class's few rows by heart.
                        "max_depth",
                        request.task() == TaskKind.MULTICLASS ? 3 : 6,
                        "min_child_weight",
                        Math.min(200, learnt.length / 1000.0));
                return new Trees(
                        Boosting.train(
                                rows,
                                request,
                                classes,
                                settings,
                                watched == 0 ? ROUNDS_FOR_FEW_ROWS : MOST_ROUNDS,
                                watched == 0 ? (round, so) -> false : noLongerGaining(check),
                                progress),
                        inputs);
            } finally {
                rows.dispose();
                check.dispose();
            }
        });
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

    private static DMatrix matrix(Dataset data, int[] rows, List<Input> inputs) throws XGBoostError {
        float[] cells = new float[Math.multiplyExact(rows.length, inputs.size())];
        for (int from = 0; from < rows.length; from += BATCH) {
            fill(
                    cells,
                    from * inputs.size(),
                    data.codes(Arrays.copyOfRange(rows, from, Math.min(rows.length, from + BATCH))));
        }
        return matrix(cells, inputs);
    }

    private static void fill(float[] cells, int from, double[][] codes) {
        int at = from;
        for (double[] row : codes) {
            for (double code : row) {
                cells[at++] = (float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, code));
            }
        }
    }

    private static DMatrix matrix(float[] cells, List<Input> inputs) throws XGBoostError {
        DMatrix matrix = new DMatrix(cells, cells.length / inputs.size(), inputs.size(), Float.NaN);
        matrix.setFeatureTypes(inputs.stream()
                .map(input -> input.part() == Part.NUMBER ? "q" : "c")
                .toArray(String[]::new));
        return matrix;
    }

    @Override
    public double[][] predict(double[][] codes) {
        float[] cells = new float[codes.length * inputs.size()];
        fill(cells, 0, codes);
        return Boosting.call(() -> {
            DMatrix rows = matrix(cells, inputs);
            try {
                return Arrays.stream(booster.predict(rows))
                        .map(output -> IntStream.range(0, output.length)
                                .mapToDouble(i -> output[i])
                                .toArray())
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
