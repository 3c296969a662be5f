package forager.feature.learn;

import forager.feature.pack.TaskKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Evaluates a model on a table's latest rows, having learnt from the earlier ones. Rows that are held out at random have
 * neighbours in time among the training rows, which the rows that it later scores do not.
 */
final class TimeCheck {
    /** Each costs a model of its own. */
    private static final int MAX_COLUMNS = 3;

    private static final int MIN_EARLIER = 15;
    private static final int MIN_LATEST = 5;
    /** Columns whose latest rows are the same by this share, as a trip's start and end, are tried once. */
    private static final double ALIKE = 0.9;

    /**
     * @param from the first time that is held out
     * @param lopsided whether most rows are held out, since so many share that time
     */
    private record Cut(TimeValues times, long from, boolean lopsided) {
        boolean isLatest(int row) {
            return times.get(row) >= from;
        }
    }

    private final Dataset data;
    private final Splitter splitter;
    private final TaskKind task;
    private final List<String> notes = new ArrayList<>();

    TimeCheck(Dataset data, Splitter splitter, TaskKind task) {
        this.data = data;
        this.splitter = splitter;
        this.task = task;
    }

    /**
     * The worst of the time columns' results; empty if there is none.
     *
     * @param learnAndEvaluate gives nothing if the training rows have no feature
     */
    Optional<Evaluation.Latest> run(Function<Split, Optional<Performance>> learnAndEvaluate) {
        List<Evaluation.Latest> results = new ArrayList<>();
        for (Cut cut : cuts()) {
            String column = cut.times().name();
            Split split = splitter.at(cut.times(), cut.from());
            if (split.training().length < MIN_EARLIER || split.heldOut().length < MIN_LATEST) {
                skip(column, "too few rows are earlier or later than the others");
            } else if (!data.targetVaries(split.training()) || !data.targetVaries(split.heldOut())) {
                String part = data.targetVaries(split.training()) ? "latest" : "earlier";
                skip(column, "the " + part + " rows all have the same " + data.target.column.name());
            } else {
                Optional<Performance> result = learnAndEvaluate.apply(split);
                if (result.isPresent()) {
                    results.add(new Evaluation.Latest(column, TimeValues.describe(cut.from()), result.get()));
                } else {
                    skip(column, "no feature varies among the earlier rows");
                }
            }
        }
        return results.stream()
                .min(Comparator.comparingDouble(latest -> latest.performance().headline(task)));
    }

    private void skip(String column, String reason) {
        notes.add("Not judged on the latest rows by " + column + ", because " + reason
                + ". The scores may not hold for later rows.");
    }

    /** Why a time column gave no result. */
    List<String> notes() {
        return notes;
    }

    /** The columns with the most recent times come first, since an event is later than a birth or a sign-up. */
    private List<Cut> cuts() {
        List<Cut> all = data.timeColumns().stream()
                .flatMap(times -> cutNearLastQuarter(times).stream())
                .sorted(Comparator.comparingLong(Cut::from).reversed())
                .toList();
        // A model of a few early rows says little of one that learns from three quarters, so it is the last resort.
        boolean anyBalanced = all.stream().anyMatch(cut -> !cut.lopsided());
        List<Cut> chosen = new ArrayList<>();
        for (Cut cut : all) {
            if (!(anyBalanced && cut.lopsided())
                    && chosen.size() < MAX_COLUMNS
                    && chosen.stream().noneMatch(other -> areAlike(cut, other))) {
                chosen.add(cut);
            }
        }
        return chosen;
    }

    private boolean areAlike(Cut one, Cut other) {
        long both = 0;
        long either = 0;
        for (int row = 0; row < data.rows(); row++) {
            both += one.isLatest(row) && other.isLatest(row) ? 1 : 0;
            either += one.isLatest(row) || other.isLatest(row) ? 1 : 0;
        }
        return both >= ALIKE * either;
    }

    /** Equal times stay on one side. There is no cut if all are equal, or if most rows have none. */
    private Optional<Cut> cutNearLastQuarter(TimeValues times) {
        IntStream timed = IntStream.range(0, data.rows()).filter(times::has);
        long[] sorted = timed.mapToLong(times::get).sorted().toArray();
        if (sorted.length < data.rows() / 2) {
            return Optional.empty();
        }
        double wanted = sorted.length * (1 - Splitter.HELD_OUT);
        int best = 0;
        for (int at = 1; at < sorted.length; at++) {
            if (sorted[at] != sorted[at - 1] && (best == 0 || Math.abs(at - wanted) < Math.abs(best - wanted))) {
                best = at;
            }
        }
        return best == 0 ? Optional.empty() : Optional.of(new Cut(times, sorted[best], best < sorted.length / 2));
    }
}
