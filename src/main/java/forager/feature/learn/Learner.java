package forager.feature.learn;

import java.util.Locale;

public enum Learner {
    /** Gradient-boosted trees. */
    TREES,
    /** Linear or logistic regression. */
    LINEAR;

    String lowerCase() {
        return name().toLowerCase(Locale.ROOT);
    }
}
