package forager.feature.learn;

public enum Learner {
    /** Gradient-boosted trees. */
    TREES,
    /** Linear or logistic regression. */
    LINEAR
}
