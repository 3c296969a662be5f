package forager.present.chart;

import forager.core.data.Row;
import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes one series of the smallest of too many. It merges their rows, and not their results, so a mean or a median stays right. */
final class OtherSeries {
    private static final int MAX_SERIES = 12;
    private static final String OTHER = "Other";

    private OtherSeries() {}

    /**
     * Returns what to say of it.
     *
     * @param tallies of one column, whose keys end in the name of a series
     */
    static String merge(Tallies<List<String>> tallies) {
        boolean addsUp = tallies.statistic().addsUp();
        Map<List<String>, List<Tally>> groups = tallies.groups();
        Map<String, Double> sizes = new LinkedHashMap<>();
        groups.forEach((key, own) -> {
            Number size = addsUp ? own.get(0).result() : (Number) own.get(0).count();
            sizes.merge(key.get(key.size() - 1), size == null ? 0 : Math.abs(size.doubleValue()), Double::sum);
        });
        if (sizes.size() <= MAX_SERIES) {
            return "";
        }
        int all = sizes.size();
        sizes.remove(OTHER);
        Set<String> largest = largest(sizes, MAX_SERIES - 1);
        Map<List<String>, List<Tally>> merged = new LinkedHashMap<>();
        groups.forEach((key, own) -> merged.merge(
                largest.contains(key.get(key.size() - 1)) ? key : inOther(key),
                own,
                (first, next) -> List.of(first.get(0).absorb(next.get(0)))));
        groups.clear();
        groups.putAll(merged);
        return " \"" + OTHER + "\" holds the " + Quantities.exact(all - largest.size())
                + (addsUp ? " smallest series." : " series with the fewest values.");
    }

    static List<String> inOther(List<String> key) {
        return Stream.concat(key.stream().limit(key.size() - 1L), Stream.of(OTHER))
                .toList();
    }

    static Row inOther(Row key) {
        List<@Nullable Object> values = new ArrayList<>(key.values());
        values.set(values.size() - 1, OTHER);
        return new Row(values);
    }

    /** Among equals, the first are taken. */
    static <K> Set<K> largest(Map<K, Double> sizes, int count) {
        return sizes.entrySet().stream()
                .sorted(Map.Entry.<K, Double>comparingByValue().reversed())
                .limit(count)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
    }
}
