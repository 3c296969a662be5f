package forager.feature.learn;

import forager.core.data.Column;
import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Which rows are copies of each other, and so must stay on one side of every split. The first of them stands for all. */
final class RepeatedRows {
    private final int[] originals;
    private final int combinations;

    /** @param order every row, in an order that does not depend on how they came */
    RepeatedRows(Dataset data, int[] order) {
        int rows = order.length;
        List<FeatureValues> features = new ArrayList<>(data.features);
        features.removeIf(feature -> feature.whyUnusable(order).isPresent());
        RowGroups targets = new RowGroups(List.of(data.target), rows);
        Combinations exact = new Combinations(features, targets, rows);
        combinations = exact.groups().count();
        originals = IntStream.range(0, rows).toArray();

        List<FeatureValues> all = new ArrayList<>(features);
        all.add(data.target);
        joinEqualObservations(order, exact, new RowGroups(all, rows), targets);
        joinCopies(order, exact);
        // A copy often gets a row number or a time of loading of its own, which may well be a feature.
        List<FeatureValues> contents = new ArrayList<>(features);
        if (contents.removeIf(feature -> data.isTime(feature.column) || isRowNumber(feature, rows))) {
            Combinations loose = new Combinations(contents, targets, rows);
            if (loose.copiesAgree()) {
                joinCopies(order, loose);
            }
            new NearCopies(contents, targets, order).find().forEach(found -> merge(order, found));
        }
        new NearCopies(features, targets, order).find().forEach(found -> merge(order, found));
    }

    /** Adds these copies to those that are known, unless a chain of them would grow too large to hold out. */
    private void merge(int[] order, Combinations found) {
        int[] sizes = countIn(order);
        double maxSize = Math.max(Combinations.COMMON, order.length * Combinations.LARGE_SHARE);
        int[] first = new int[found.groups().count()];
        Arrays.fill(first, -1);
        for (int row : order) {
            int group = found.groups().groupOf(row);
            if (first[group] < 0) {
                first[group] = row;
            }
            int kept = endOfChain(first[group]);
            int joined = endOfChain(row);
            if (found.isCopy(row) && kept != joined && sizes[kept] + sizes[joined] <= maxSize) {
                originals[joined] = kept;
                sizes[kept] += sizes[joined];
            }
        }
        Arrays.setAll(originals, this::endOfChain);
    }

    private int endOfChain(int row) {
        int at = row;
        while (originals[at] != at) {
            originals[at] = originals[originals[at]];
            at = originals[at];
        }
        return at;
    }

    private static boolean isRowNumber(FeatureValues feature, int rows) {
        return feature.column.kind() == Column.Kind.INTEGER && new RowGroups(List.of(feature), rows).count() == rows;
    }

    private void joinCopies(int[] order, Combinations found) {
        join(order, found.groups(), found::isCopy, Integer.MAX_VALUE);
    }

    /**
     * Separate observations may have been copied too. That shows where a target with many values is equal as well, or where
     * every row's count is a multiple of one number, as in a table that was loaded twice.
     */
    private void joinEqualObservations(int[] order, Combinations exact, RowGroups equal, RowGroups targets) {
        if (targets.count() > Math.max(Dataset.MAX_CLASSES, equal.count() / 2)) {
            join(order, equal, row -> equal.sizeAt(row) < Combinations.COMMON, Integer.MAX_VALUE);
            return;
        }
        int times = Arrays.stream(order)
                .filter(exact::hasMixedTargets)
                .map(equal::sizeAt)
                .reduce(0, RepeatedRows::greatestCommonDivisor);
        if (times > 1 && times < Combinations.COMMON && combinations > Combinations.FEW) {
            join(order, equal, row -> true, times);
        }
    }

    private static int greatestCommonDivisor(int a, int b) {
        return b == 0 ? a : greatestCommonDivisor(b, a % b);
    }

    /** Makes the chosen rows of each group copies of its first, in sets of at most the given size. */
    private void join(int[] order, RowGroups groups, IntPredicate chosen, int setSize) {
        int[] first = new int[groups.count()];
        int[] seen = new int[groups.count()];
        for (int row : order) {
            if (chosen.test(row)) {
                int group = groups.groupOf(row);
                if (seen[group]++ % setSize == 0) {
                    first[group] = row;
                }
                originals[row] = first[group];
            }
        }
    }

    /** The row itself, unless it is a copy. */
    int originalOf(int row) {
        return originals[row];
    }

    /** For each row, how many of these rows it is the original of. */
    int[] countIn(int[] rows) {
        int[] counts = new int[originals.length];
        Arrays.stream(rows).forEach(row -> counts[originals[row]]++);
        return counts;
    }

    /** What the report says of them. */
    List<String> notes() {
        if (combinations <= Combinations.FEW && combinations < originals.length) {
            return List.of("The features have only " + Quantities.count(combinations, "combination")
                    + ", so the scores are for new rows of those combinations.");
        }
        long copies = IntStream.range(0, originals.length)
                .filter(row -> originals[row] != row)
                .count();
        String note = "Rows that repeat another row's features: " + Quantities.exact(copies)
                + ". Each was learnt from or held out together with the row that it repeats.";
        return copies == 0 ? List.of() : List.of(note);
    }
}
