package forager.feature.learn;

import forager.present.chart.Labels;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A model's report, all of it from held-out rows.
 *
 * @param random of the saved model, on rows that were held out at random
 * @param latest at most one; none if the table has no time column
 * @param latestLeads whether that is so much worse that the report shows it first
 * @param importance the most important first
 * @param notes how the rows were split, where that needs saying
 */
public record Evaluation(
        Performance random,
        List<Latest> latest,
        boolean latestLeads,
        List<Importance> importance,
        List<Leak> leaks,
        List<String> notes) {

    /** How a model that learnt from the earlier rows does on those from a time on. */
    public record Latest(String column, String from, Performance performance) {}

    /** The performance that the report shows first. */
    public Performance leading() {
        return latestLeads ? latest.get(0).performance() : random;
    }

    public Map<String, Double> scores() {
        return leading().scores();
    }

    /** The counts if class 1 is predicted for every probability from this threshold up. */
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
     * @param openValue the category within which the target varies most, so that a model of its rows is still useful; empty if there is none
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

    /** An error is in the target's unit, which may be tiny. */
    public static String format(String name, double score) {
        return isError(name) && score > 0 && score < 0.01 ? String.format(Locale.ROOT, "%.3g", score) : format(score);
    }

    static boolean isError(String score) {
        return score.equals("rmse") || score.equals("mae");
    }

    static String format(double score) {
        return String.format(
                Locale.ROOT, Math.abs(score) < 1000 ? "%.3f" : "%,.0f", Math.abs(score) < 0.0005 ? 0 : score);
    }
}
