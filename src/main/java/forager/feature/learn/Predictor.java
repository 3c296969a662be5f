package forager.feature.learn;

import forager.feature.pack.TaskKind;

/** A fitted model. */
interface Predictor extends AutoCloseable {
    /**
     * @param codes for each row, each {@link ModelInput}'s code
     * @return for each row: the number; the probability of class 1 of two; or the probability of each of several classes
     */
    double[][] predict(double[][] codes);

    /** What was done to the target for learning, which {@link #predict} has undone. */
    default Scaling targetScaling() {
        return Scaling.NONE;
    }

    @Override
    default void close() {}

    /** The number, or the likeliest class. */
    static double choice(double[] output, TaskKind task) {
        if (task != TaskKind.MULTICLASS) {
            return task == TaskKind.REGRESSION ? output[0] : output[0] >= 0.5 ? 1 : 0;
        }
        int best = 0;
        for (int i = 1; i < output.length; i++) {
            best = output[i] > output[best] ? i : best;
        }
        return best;
    }
}
