package forager.feature.catalog;

import forager.core.data.Column;
import forager.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Finds names in a {@link CatalogIndex}. The last word is looked for in the name itself, and those before it also in what holds it. */
public final class CatalogSearch {
    /** A database, a table in it, or a column of that. */
    public record Hit(String database, Optional<CatalogIndex.Entry> table, Optional<Column> column) {
        public Optional<TableName> tableName() {
            return table.map(entry -> new TableName(database, entry.name()));
        }
    }

    /** @param best whole names first, then those that start so. Among equals, tables come before columns. */
    public record Found(List<Hit> best, long count) {}

    private static final int LEVELS = 3;

    private final List<String> earlier;
    private final String last;
    private final int limit;
    private final SortedMap<Integer, List<Hit>> byRank = new TreeMap<>();
    private long count;

    private CatalogSearch(String typed, int limit) {
        List<String> words =
                List.of(lower(typed).replaceAll("[`\"]", "").strip().split("[\\s.]+", -1));
        this.earlier = words.subList(0, words.size() - 1);
        this.last = words.get(words.size() - 1);
        this.limit = limit;
    }

    public static Found in(CatalogIndex index, String typed, int limit) {
        CatalogSearch search = new CatalogSearch(typed, limit);
        if (!typed.isBlank()) {
            index.databases().forEach(search::look);
        }
        return new Found(
                search.byRank.values().stream()
                        .flatMap(List::stream)
                        .limit(limit)
                        .toList(),
                search.count);
    }

    private void look(CatalogIndex.Database database) {
        String name = database.name();
        List<String> afterDatabase = notIn(name, earlier);
        offer(name, 0, afterDatabase, () -> new Hit(name, Optional.empty(), Optional.empty()));
        for (CatalogIndex.Entry table : database.tables()) {
            List<String> afterTable = notIn(table.name(), afterDatabase);
            offer(table.name(), 1, afterTable, () -> new Hit(name, Optional.of(table), Optional.empty()));
            // "shop." asks for its tables, and not for all their columns too.
            if (!last.isEmpty() || !afterDatabase.isEmpty()) {
                for (Column column : table.columns()) {
                    offer(
                            column.name(),
                            2,
                            notIn(column.name(), afterTable),
                            () -> new Hit(name, Optional.of(table), Optional.of(column)));
                }
            }
        }
    }

    private static List<String> notIn(String name, List<String> words) {
        // This runs for every column at every key, and nearly always finds nothing.
        List<String> left = words;
        for (String word : words) {
            if (lower(name).contains(word)) {
                left = left.stream().filter(Predicate.not(word::equals)).toList();
            }
        }
        return left;
    }

    private void offer(String name, int level, List<String> unmatched, Supplier<Hit> hit) {
        int at = unmatched.isEmpty() ? lower(name).indexOf(last) : -1;
        if (at >= 0) {
            count++;
            int closeness = at > 0 ? 2 : name.length() > last.length() ? 1 : 0;
            List<Hit> equals = byRank.computeIfAbsent(closeness * LEVELS + level, rank -> new ArrayList<>());
            if (equals.size() < limit) {
                equals.add(hit.get());
            }
        }
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
