package forager.core.job;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The name that takes the fewest edits to reach, if those are few for its length. */
    public static Optional<String> nearest(String typed, Collection<String> names) {
        int allowed = Math.min(3, Math.max(1, typed.length() / 3));
        ToIntFunction<String> edits = name -> edits(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        return names.stream()
                .filter(name ->
                        Math.abs(name.length() - typed.length()) <= allowed && edits.applyAsInt(name) <= allowed)
                .min(Comparator.comparingInt(edits));
    }

    /** Two neighbours that have changed places count as one edit. */
    private static int edits(String from, String to) {
        int[][] cost = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                cost[i][j] = Math.min(
                        Math.min(cost[i - 1][j], cost[i][j - 1]) + 1,
                        cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1));
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[from.length()][to.length()];
    }
}
