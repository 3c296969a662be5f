package forager.learn;

public enum Learner {
    /** Gradient-boosted trees. */
    TREES,
    /** Linear or logistic regression. */
    LINEAR
}
