package forager.feature.learn;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import forager.core.data.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds rows that are copies but for one column, such as a batch, a version or a file's name. Separate observations can be
 * equal in all other columns too, so the evidence is that the targets differ far less often than those of similar rows.
 */
final class NearCopies {
    /** Only the likeliest columns are examined, so that the time does not grow with the square of the columns. */
    private static final int MAX_SUSPECTS = 3;

    private static final int MAX_PAIRS = 2000;
    /** Similar rows are those that are neighbours when sorted by up to this many features. */
    private static final int SORTED_BY = 2;

    /** Two rows that differ in one column alone. */
    private record Pair(int row, int twin) {}

    /** @param surplus how many more of all such pairs have equal targets than chance would give */
    private record Suspect(Column column, List<Pair> sample, double surplus) {}

    private final List<FeatureValues> features;
    private final RowGroups targets;
    private final int[] order;
    private final long[] keys;

    /** @param order every row, in an order that does not depend on how they came */
    NearCopies(List<FeatureValues> features, RowGroups targets, int[] order) {
        this.features = features;
        this.targets = targets;
        // The given order tends to put equal targets together, which would make pairs agree.
        this.order = Splitter.shuffled(order.clone(), 0);
        this.keys = RowGroups.keys(features, order.length);
    }

    /** For each column that tells copies apart, the combinations of the others. */
    List<Combinations> find() {
        Map<Column, List<FeatureValues>> columns =
                features.stream().collect(groupingBy(feature -> feature.column, LinkedHashMap::new, toList()));
        List<Suspect> suspects = columns.values().stream()
                .map(this::suspect)
                .filter(suspect -> suspect.surplus() > 0)
                .sorted(Comparator.comparingDouble(Suspect::surplus).reversed())
                .limit(MAX_SUSPECTS)
                .toList();
        List<Combinations> found = new ArrayList<>();
        for (Suspect suspect : suspects) {
            List<FeatureValues> others = new ArrayList<>(features);
            others.removeIf(feature -> feature.column.equals(suspect.column()));
            if (agreeUnexplained(suspect.sample(), others)) {
                Combinations combinations = new Combinations(others, targets, order.length);
                if (!isLookUp(suspect, combinations)) {
                    found.add(combinations);
                }
            }
        }
        return found;
    }

    /** Takes one pair of each combination of the other columns, so that no common one outweighs the rest. */
    private Suspect suspect(List<FeatureValues> parts) {
        long[] without = RowGroups.keys(parts, order.length);
        Arrays.setAll(without, row -> keys[row] - without[row]);
        RowGroups groups = new RowGroups(without);
        int[] first = new int[groups.count()];
        Arrays.fill(first, -1);
        boolean[] paired = new boolean[groups.count()];
        List<Pair> sample = new ArrayList<>();
        double surplus = 0;
        for (int row : order) {
            int group = groups.groupOf(row);
            if (first[group] < 0) {
                first[group] = row;
            } else if (!paired[group] && keys[row] != keys[first[group]]) {
                paired[group] = true;
                surplus += (differ(row, first[group]) ? 0 : 1) - (double) targets.sizeAt(row) / order.length;
                if (sample.size() < MAX_PAIRS) {
                    sample.add(new Pair(first[group], row));
                }
            }
        }
        return new Suspect(parts.get(0).column, sample, surplus);
    }

    /** Whether under half as many pairs disagree as similar rows do, and fewer by three standard errors. */
    private boolean agreeUnexplained(List<Pair> pairs, List<FeatureValues> others) {
        long observed = disagreements(pairs);
        List<Integer> similar = pairs.stream().map(Pair::row).toList();
        long expected = changesOfTarget(similar);
        Comparator<Integer> chosen = Comparator.comparingInt(unused -> 0);
        for (int step = 0; step < SORTED_BY; step++) {
            Comparator<Integer> before = chosen;
            for (FeatureValues feature : others) {
                Comparator<Integer> tried = before.thenComparingDouble(feature::get);
                long changes = changesOfTarget(similar.stream().sorted(tried).toList());
                if (changes < expected) {
                    expected = changes;
                    chosen = tried;
                }
            }
        }
        return 2 * observed < expected && expected - observed > 3 * Math.sqrt((double) expected);
    }

    /**
     * Whether a category explains the targets, as a product does its department in a table of sales. Its rows are observations
     * if they differ by a measurement, or if their targets are not quite equal, or if the column's values recur among them.
     */
    private boolean isLookUp(Suspect suspect, Combinations others) {
        List<Pair> pairs = suspect.sample();
        if (pairs.stream().filter(pair -> others.ownsCategory(pair.row())).count() <= pairs.size() / 2) {
            return false;
        }
        RowGroups exact = new RowGroups(keys);
        long recurring =
                pairs.stream().filter(pair -> exact.sizeAt(pair.row()) > 1).count();
        long measured = features.stream()
                .filter(feature -> feature.column.equals(suspect.column()))
                .flatMap(feature -> pairs.stream().filter(pair -> feature.isMeasurement(pair.row())))
                .count();
        return disagreements(pairs) + recurring + measured > pairs.size() / 20;
    }

    private long disagreements(List<Pair> pairs) {
        return pairs.stream().filter(pair -> differ(pair.row(), pair.twin())).count();
    }

    private long changesOfTarget(List<Integer> rows) {
        return IntStream.range(1, rows.size())
                .filter(at -> differ(rows.get(at - 1), rows.get(at)))
                .count();
    }

    private boolean differ(int row, int other) {
        return targets.groupOf(row) != targets.groupOf(other);
    }
}
