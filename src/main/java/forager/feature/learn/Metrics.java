package forager.feature.learn;

import static java.util.Objects.requireNonNull;

import forager.feature.pack.TaskKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How some predictions compare with the truth.
 *
 * @param classes their number; 0 for a regression
 * @param outputs as a {@link Predictor} gives them
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Metrics(TaskKind task, int classes, double[] actual, double[][] outputs) {
    /** Of the numbers' distances from their mean. */
    static double sumOfSquares(double[] numbers) {
        double mean = Arrays.stream(numbers).average().orElse(0);
        return Arrays.stream(numbers).map(number -> Math.pow(number - mean, 2)).sum();
    }

    static double variance(double[] numbers) {
        return sumOfSquares(numbers) / Math.max(1, numbers.length);
    }

    /** The score by which models for a task are compared. Higher is better. */
    static String headline(TaskKind task) {
        return switch (task) {
            case BINARY -> "auc";
            case MULTICLASS -> "mean_recall";
            case REGRESSION -> "r2";
        };
    }

    double headline() {
        return requireNonNull(scores().get(headline(task)));
    }

    Map<String, Double> scores() {
        Map<String, Double> scores = new LinkedHashMap<>();
        if (task == TaskKind.REGRESSION) {
            double variance = variance(actual);
            double squared =
                    residuals().map(residual -> residual * residual).average().orElse(0);
            scores.put("r2", variance == 0 ? 0 : 1 - squared / variance);
            scores.put("rmse", Math.sqrt(squared));
            scores.put("mae", residuals().map(Math::abs).average().orElse(0));
            return scores;
        }
        if (task == TaskKind.BINARY) {
            scores.put("auc", auc());
        }
        List<List<Long>> confusion = confusion();
        IntStream each = IntStream.range(0, classes);
        scores.put("accuracy", each.mapToDouble(i -> confusion.get(i).get(i)).sum() / actual.length);
        DoubleStream recalls = IntStream.range(0, classes).mapToDouble(i -> Evaluation.recall(confusion, i));
        scores.put("mean_recall", recalls.filter(Double::isFinite).average().orElse(0));
        return scores;
    }

    /** Roughly how far the headline score would move on another draw of as many rows. */
    double standardError() {
        return switch (task) {
            case BINARY ->
                Math.sqrt(varianceOfShare(auc(), Math.min(probabilitiesOf(0).length, probabilitiesOf(1).length)));
            case MULTICLASS -> errorOfMeanRecall();
            case REGRESSION -> errorOfR2();
        };
    }

    /** One success and one failure are added, so that a few rows that all agree do not pass for certainty. */
    private static double varianceOfShare(double share, long rows) {
        double smoothed = (share * rows + 1) / (rows + 2);
        return smoothed * (1 - smoothed) / (rows + 2);
    }

    private double errorOfMeanRecall() {
        List<List<Long>> confusion = confusion();
        double variance = 0;
        int present = 0;
        for (int each = 0; each < classes; each++) {
            long rows = confusion.get(each).stream().mapToLong(Long::longValue).sum();
            if (rows > 0) {
                variance += varianceOfShare(Evaluation.recall(confusion, each), rows);
                present++;
            }
        }
        return Math.sqrt(variance) / present;
    }

    /** As for any ratio of two means. */
    private double errorOfR2() {
        double mean = Arrays.stream(actual).average().orElse(0);
        double total = sumOfSquares(actual);
        double unexplained = 1 - headline();
        DoubleStream shares = IntStream.range(0, actual.length)
                .mapToDouble(row ->
                        (Math.pow(actual[row] - outputs[row][0], 2) - unexplained * Math.pow(actual[row] - mean, 2))
                                / total);
        return total == 0 ? 0 : Math.sqrt(shares.map(share -> share * share).sum());
    }

    /** Actual less predicted. */
    DoubleStream residuals() {
        return IntStream.range(0, actual.length).mapToDouble(row -> actual[row] - outputs[row][0]);
    }

    /** By actual class, then by predicted class. */
    List<List<Long>> confusion() {
        long[][] counts = new long[classes][classes];
        for (int row = 0; row < actual.length && classes > 0; row++) {
            counts[(int) actual[row]][(int) Predictor.choice(outputs[row], task)]++;
        }
        return Arrays.stream(counts)
                .map(row -> Arrays.stream(row).boxed().toList())
                .toList();
    }

    private double[] probabilitiesOf(int actualClass) {
        IntStream rows = IntStream.range(0, actual.length).filter(row -> actual[row] == actualClass);
        return rows.mapToDouble(row -> outputs[row][0]).sorted().toArray();
    }

    /** The chance that a row of class 1 gets a higher probability than one of class 0. A tie counts half. */
    private double auc() {
        double[] negatives = probabilitiesOf(0);
        double[] positives = probabilitiesOf(1);
        double wins = Arrays.stream(positives)
                .map(each -> (below(negatives, each) + below(negatives, Math.nextUp(each))) / 2.0)
                .sum();
        return negatives.length == 0 || positives.length == 0 ? 0.5 : wins / negatives.length / positives.length;
    }

    /** How many of the sorted numbers are less than the limit. */
    private static int below(double[] sorted, double limit) {
        int low = 0;
        for (int high = sorted.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** At every hundredth, and at the percentiles of each class's probabilities, so that the curves are smooth. The highest comes first. */
    List<Evaluation.Cut> cuts() {
        if (task != TaskKind.BINARY) {
            return List.of();
        }
        double[] negatives = probabilitiesOf(0);
        double[] positives = probabilitiesOf(1);
        Set<Double> thresholds = new TreeSet<>(Comparator.reverseOrder());
        for (int percent = 0; percent <= 100; percent++) {
            thresholds.add(percent / 100.0);
            thresholds.add(negatives[(negatives.length - 1) * percent / 100]);
            thresholds.add(positives[(positives.length - 1) * percent / 100]);
        }
        List<Evaluation.Cut> cuts = new ArrayList<>();
        for (double from : thresholds) {
            int missed = below(positives, from);
            int rejected = below(negatives, from);
            cuts.add(
                    new Evaluation.Cut(from, positives.length - missed, negatives.length - rejected, missed, rejected));
        }
        return cuts;
    }

    /** The rows are in a random order, so the first stand for all. */
    List<Evaluation.Pair> pairs(int limit) {
        return IntStream.range(0, task == TaskKind.REGRESSION ? Math.min(limit, actual.length) : 0)
                .mapToObj(row -> new Evaluation.Pair(actual[row], outputs[row][0]))
                .toList();
    }
}
