package forager.learn;

import forager.chart.Labels;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A model's report, all of it from held-out rows.
 *
 * @param baseline the same scores for always giving the training rows' mean, or their commonest class
 * @param confusion by actual class, then by predicted class; empty for a regression
 * @param cuts for two classes only
 * @param pairs for a regression, some of the rows
 * @param importance the most important first
 */
public record Evaluation(
        Map<String, Double> scores,
        Map<String, Double> baseline,
        List<List<Long>> confusion,
        List<Cut> cuts,
        List<Pair> pairs,
        List<Importance> importance,
        List<Leak> leaks) {

    /** What comes of predicting class 1 from this probability up. */
    public record Cut(
            double threshold, long truePositives, long falsePositives, long falseNegatives, long trueNegatives) {
        public double recall() {
            return (double) truePositives / (truePositives + falseNegatives);
        }

        public double falsePositiveRate() {
            return (double) falsePositives / (falsePositives + trueNegatives);
        }

        /** NaN if no row is predicted to be of class 1. */
        public double precision() {
            return (double) truePositives / (truePositives + falsePositives);
        }

        public List<List<Long>> confusion() {
            return List.of(List.of(trueNegatives, falsePositives), List.of(falseNegatives, truePositives));
        }
    }

    public record Pair(double actual, double predicted) {}

    /** @param loss how far the headline score falls when the column's values are shuffled */
    public record Importance(String column, double loss) {}

    /**
     * A column that nearly determines the target by itself.
     *
     * @param openValue the category within which most is still left to predict; empty if there is none
     */
    public record Leak(String column, String message, String openValue) {
        /** As {@link TrainRequest#only} has it. */
        public String openRows() {
            return column + "=" + openValue;
        }
    }

    /** NaN for a class with no rows. */
    public static double recall(List<List<Long>> confusion, int actualClass) {
        return (double) confusion.get(actualClass).get(actualClass)
                / confusion.get(actualClass).stream().mapToLong(Long::longValue).sum();
    }

    public static String title(String score) {
        return switch (score) {
            case "r2" -> "R²";
            case "auc", "rmse", "mae" -> score.toUpperCase(Locale.ROOT);
            default -> Labels.title(score);
        };
    }

    public static String format(double score) {
        return String.format(
                Locale.ROOT, Math.abs(score) < 1000 ? "%.3f" : "%,.0f", Math.abs(score) < 0.0005 ? 0 : score);
    }
}
