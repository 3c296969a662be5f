package forager.feature.learn;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The combinations of some features that a table has, and for each that recurs, whether its rows are copies or separate
 * observations. A model that is evaluated on copies of its training rows looks better than it is. One that never meets a common
 * combination, such as one of the seven weekdays, looks worse than it is. So rows count as copies unless there is evidence
 * that they are not. The evidence is taken from many combinations at once: to choose by one's own targets would bias the score.
 */
final class Combinations {
    /** Up to this many combinations are too few to hold some of them out. */
    static final int FEW = 20;
    /** A combination with this many rows is common. */
    static final int COMMON = 20;
    /** A common combination with this share of the table is too large to hold out. */
    static final double LARGE_SHARE = 0.04;

    private final int rows;
    private final RowGroups groups;
    private final RowGroups targets;
    /** A row of each combination. */
    private final int[] examples;

    private final boolean[] mixedTargets;
    private final boolean[] separate;
    private final boolean[] ownsCategory;

    Combinations(List<FeatureValues> features, RowGroups targets, int rows) {
        this.rows = rows;
        this.targets = targets;
        this.groups = new RowGroups(features, rows);
        this.examples = new int[groups.count()];
        this.mixedTargets = new boolean[groups.count()];
        this.ownsCategory = new boolean[groups.count()];
        this.separate = new boolean[groups.count()];
        for (int row = 0; row < rows; row++) {
            examples[groups.groupOf(row)] = row;
        }
        for (int row = 0; row < rows; row++) {
            mixedTargets[groups.groupOf(row)] |= targets.groupOf(row) != targets.groupOf(examples[groups.groupOf(row)]);
        }
        if (groups.count() <= FEW) {
            Arrays.fill(separate, true);
        } else if (groups.count() < rows) {
            findSeparateObservations(features);
        }
    }

    private void findSeparateObservations(List<FeatureValues> features) {
        IntPredicate common = row -> groups.sizeAt(row) >= COMMON;
        boolean anyCommon = Arrays.stream(examples).anyMatch(common);
        // The rows that each would have if the columns were independent.
        double[] byChance = new double[groups.count()];
        Arrays.fill(byChance, rows);
        for (FeatureValues feature : features) {
            if (feature.part == ColumnPart.NUMBER && !anyCommon) {
                continue;
            }
            RowGroups values = new RowGroups(List.of(feature), rows);
            for (int group = 0; group < examples.length; group++) {
                int row = examples[group];
                byChance[group] *= feature.isMeasurement(row) ? 0 : (double) values.sizeAt(row) / rows;
                ownsCategory[group] |= feature.part != ColumnPart.NUMBER && groups.sizeAt(row) > values.sizeAt(row) / 2;
            }
        }
        IntPredicate smallOwner = row -> repeats(row) && !common.test(row) && ownsCategory(row);
        boolean commonOnesVary = targetsVary(common);
        boolean smallOwnersVary = targetsVary(smallOwner);
        for (int group = 0; group < examples.length; group++) {
            int row = examples[group];
            separate[group] = common.test(row)
                    ? commonOnesVary || byChance[group] >= COMMON / 2.0 || groups.sizeAt(row) >= rows * LARGE_SHARE
                    : smallOwnersVary && smallOwner.test(row);
        }
    }

    /**
     * Whether most of these rows share their features with a row of another target, which copies do not. Rows with the
     * commonest target are not counted, since they agree anyway where the other targets are rare.
     */
    private boolean targetsVary(IntPredicate among) {
        int commonest = IntStream.range(0, rows).map(targets::sizeAt).max().orElse(0);
        long mixed = 0;
        long all = 0;
        for (int row = 0; row < rows; row++) {
            if (among.test(row) && (targets.sizeAt(row) < commonest || commonest <= rows / 2)) {
                all++;
                mixed += hasMixedTargets(row) ? 1 : 0;
            }
        }
        return mixed > all / 2;
    }

    /** Whether the rows that would count as copies mostly have the same target as well. */
    boolean copiesAgree() {
        return !targetsVary(this::isCopy);
    }

    private boolean repeats(int row) {
        return groups.sizeAt(row) > 1;
    }

    boolean isCopy(int row) {
        return repeats(row) && !separate[groups.groupOf(row)];
    }

    /** Whether its combination has most of the rows of one of its categories. */
    boolean ownsCategory(int row) {
        return ownsCategory[groups.groupOf(row)];
    }

    boolean hasMixedTargets(int row) {
        return mixedTargets[groups.groupOf(row)];
    }

    RowGroups groups() {
        return groups;
    }
}
