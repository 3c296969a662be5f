package forager.feature.learn;

import static java.util.Objects.requireNonNull;

import forager.feature.pack.TaskKind;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * How a model does on one set of held-out rows.
 *
 * @param baseline the same scores for always giving the training rows' mean, or their commonest class
 * @param standardError of the headline score, from the number of held-out rows; 0 if it is not known
 * @param confusion by actual class, then by predicted class; empty for a regression
 * @param cuts for two classes only
 * @param pairs for a regression, some of the rows
 */
public record Performance(
        long trainingRows,
        long heldOutRows,
        Map<String, Double> scores,
        Map<String, Double> baseline,
        double standardError,
        List<List<Long>> confusion,
        List<Evaluation.Cut> cuts,
        List<Evaluation.Pair> pairs) {

    private static final int MIN_ROWS_OF_CLASS = 5;

    double headline(TaskKind task) {
        return requireNonNull(scores.get(Metrics.headline(task)));
    }

    /** Such as "AUC 0.986". */
    String headlineInWords(TaskKind task) {
        return Evaluation.title(Metrics.headline(task)) + " " + Evaluation.format(headline(task));
    }

    /** By a tenth of the score's range, which for AUC starts at a half, and by more than chance explains. */
    boolean isMuchWorseThan(Performance other, TaskKind task) {
        double fall = other.headline(task) - headline(task);
        if (task == TaskKind.MULTICLASS) {
            fall = Math.min(fall, fallInRecallFrom(other));
        }
        return fall > (task == TaskKind.BINARY ? 0.05 : 0.1)
                && fall > 2 * Math.hypot(standardError, other.standardError);
    }

    /** Leaves out the rarest classes, one row of which moves the mean recall as much as thousands of the others. */
    private double fallInRecallFrom(Performance other) {
        return IntStream.range(0, confusion.size())
                .filter(each -> Math.min(rowsOf(each), other.rowsOf(each)) >= MIN_ROWS_OF_CLASS)
                .mapToDouble(each -> Evaluation.recall(other.confusion, each) - Evaluation.recall(confusion, each))
                .average()
                .orElse(0);
    }

    private long rowsOf(int actualClass) {
        return confusion.get(actualClass).stream().mapToLong(Long::longValue).sum();
    }
}
