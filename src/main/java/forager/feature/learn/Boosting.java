package forager.feature.learn;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.feature.pack.TaskKind;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;

/**
 * Runs XGBoost for one request, with either learner.
 *
 * @param classes their number; 0 for a regression
 */
record Boosting(TrainRequest request, int classes, Progress progress) {
    /** With fewer values, threads spend longer waiting for each other than working, above all on a busy computer. */
    private static final int MIN_VALUES_FOR_THREADS = 200_000;

    interface Native<T> {
        T call() throws XGBoostError, IOException;
    }

    /** Whether to stop after a round. */
    interface StopRule {
        boolean stopsAt(int round, Booster booster) throws XGBoostError;
    }

    static <T> T call(Native<T> work) {
        try {
            return work.call();
        } catch (XGBoostError | IOException e) {
            String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new Failure("XGBoost failed: " + reason, e);
        } catch (LinkageError e) {
            throw new Failure(
                    "Cannot start XGBoost, which needs OpenMP: libgomp1 on Linux, libomp on macOS, or on Windows VCOMP140.DLL from Microsoft's Visual C++ Redistributable.",
                    e);
        }
    }

    static float loss(Booster booster, DMatrix rows, int round) throws XGBoostError {
        float[] loss = new float[1];
        booster.evalSet(new DMatrix[] {rows}, new String[] {"rows"}, round, loss);
        return loss[0];
    }

    void setLabels(DMatrix rows, double[] labels, double[] trainingLabels) throws XGBoostError {
        rows.setLabel(floats(labels));
        if (request.task() == TaskKind.MULTICLASS) {
            rows.setWeight(floats(classWeights(labels, trainingLabels)));
        }
    }

    /** With several classes, a row weighs more the rarer its class is, or the rare ones would not be learnt. The mean is 1. */
    static double[] classWeights(double[] labels, double[] trainingLabels) {
        long[] counts = new long[Dataset.MAX_CLASSES];
        Arrays.stream(trainingLabels).forEach(label -> counts[(int) label]++);
        double[] weights = Arrays.stream(labels)
                .map(label -> 1.0 / Math.max(1, counts[(int) label]))
                .toArray();
        double mean = Arrays.stream(weights).average().orElse(1);
        return Arrays.stream(weights).map(weight -> weight / mean).toArray();
    }

    private static float[] floats(double[] numbers) {
        float[] floats = new float[numbers.length];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) numbers[i];
        }
        return floats;
    }

    /** The caller disposes of what this returns. */
    Booster train(DMatrix rows, Map<String, Object> settings, int maxRounds, StopRule rule) throws XGBoostError {
        Map<String, Object> all = new HashMap<>(settings);
        all.putAll(Map.of("seed", request.seed(), "verbosity", 0));
        if (rows.nonMissingNum() < MIN_VALUES_FOR_THREADS) {
            all.put("nthread", 1);
        }
        all.putAll(
                switch (request.task()) {
                    case BINARY -> Map.of("objective", "binary:logistic");
                    case MULTICLASS -> Map.of("objective", "multi:softprob", "num_class", classes);
                    case REGRESSION -> Map.of("objective", "reg:squarederror");
                });
        Booster booster = XGBoost.train(rows, all, 1, Map.of(), null, null);
        try {
            for (int round = 1; round < maxRounds && !rule.stopsAt(round, booster); round++) {
                progress.checkCancelled();
                progress.advance((double) round / maxRounds);
                progress.detail("Round " + round + " of at most " + maxRounds);
                booster.update(rows, round);
            }
            return booster;
        } catch (XGBoostError | RuntimeException e) {
            booster.dispose();
            throw e;
        }
    }
}
