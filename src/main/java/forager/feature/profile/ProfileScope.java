package forager.feature.profile;

import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.Table;
import java.util.List;
import java.util.function.Function;

/**
 * The rows that are looked at.
 *
 * @param partitions empty for the whole table
 */
public record ProfileScope(Table table, List<Partition> partitions) {
    /** @param filters as {@link Partition#chosen} takes them */
    public static ProfileScope of(Catalog catalog, TableName name, List<String> filters) {
        Table table = catalog.get(name);
        List<Partition> all = filters.isEmpty() ? List.of() : catalog.partitions(table);
        return new ProfileScope(table, Partition.chosen(name, all, filters));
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
