package forager.feature.cube;

import forager.core.job.Quantities;
import forager.core.sql.TableName;
import java.util.List;
import java.util.Optional;

/**
 * The rows that are explored: a table's, a view's or a query's. Empty text stands for none.
 *
 * @param database the table's, or the one in which the query runs
 * @param partitions such as {@code month=1}; none for all
 * @param where a {@link Filter} that is applied in the scan
 */
public record Subject(String database, String table, String query, List<String> partitions, String where) {
    public static Subject of(TableName table) {
        return new Subject(table.database(), table.table(), "", List.of(), "");
    }

    public static Subject ofQuery(String database, String query) {
        return new Subject(database, "", query, List.of(), "");
    }

    public Optional<TableName> tableName() {
        return query.isEmpty() ? Optional.of(new TableName(database, table)) : Optional.empty();
    }

    public Subject in(List<String> otherPartitions) {
        return new Subject(database, table, query, otherPartitions, where);
    }

    public Subject filtered(String filter) {
        return new Subject(database, table, query, partitions, filter);
    }

    public String name() {
        return tableName().map(TableName::toString).orElse("a query in " + database);
    }

    /** Its name, and which of its rows. */
    public String describe() {
        return name()
                + (partitions.isEmpty() ? "" : ", " + Quantities.some(partitions))
                + (where.isEmpty() ? "" : ", where " + where);
    }

    /** The same whichever partitions are chosen, since each has a piece of its own. */
    String identity() {
        return String.join("\0", database, table, query, where);
    }
}
