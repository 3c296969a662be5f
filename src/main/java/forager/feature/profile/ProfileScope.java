package forager.feature.profile;

import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.Table;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * The rows that are looked at.
 *
 * @param partitions empty for the whole table
 */
public record ProfileScope(Table table, List<Partition> partitions) {
    /** @param filters such as {@code month=1} or {@code year=2013/month=1}; a partition is taken if it has all that one of them names */
    public static ProfileScope of(Catalog catalog, TableName name, List<String> filters) {
        Table table = catalog.get(name);
        List<Partition> all = filters.isEmpty() ? List.of() : catalog.partitions(table);
        Set<Partition> chosen = new LinkedHashSet<>();
        for (String filter : filters) {
            String wanted = "/" + filter.strip().replaceAll("\\s*=\\s*", "=") + "/";
            List<Partition> found = all.stream()
                    .filter(partition -> ("/" + partition + "/").contains(wanted))
                    .toList();
            if (found.isEmpty()) {
                throw new Failure(name + " has no partition " + filter + "."
                        + (all.isEmpty() ? "" : " It has " + Quantities.some(all) + "."));
            }
            chosen.addAll(found);
        }
        return new ProfileScope(table, chosen.size() == all.size() ? List.of() : List.copyOf(chosen));
    }

    /** @param query is given what goes after FROM */
    <T> T scan(Session session, Function<String, T> query) {
        return table.scan()
                .over(session.dialect(), partitions, rows -> query.apply(table.withNulls(rows, session.dialect())));
    }

    public String describe() {
        return table.name() + (partitions.isEmpty() ? "" : " " + Quantities.some(partitions));
    }
}
