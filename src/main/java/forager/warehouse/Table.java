package forager.warehouse;

import forager.job.Failure;
import forager.script.Dialect;
import forager.script.TableName;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * @param columns without the partition columns
 * @param mark present if Forager created the table
 */
public record Table(
        TableName name,
        Kind kind,
        List<Column> columns,
        List<Column> partitionColumns,
        String location,
        String format,
        Optional<Mark> mark) {
    public enum Kind {
        MANAGED,
        EXTERNAL,
        VIEW
    }

    public List<Column> allColumns() {
        return Stream.concat(columns.stream(), partitionColumns.stream()).toList();
    }

    /** Asks for one row more than the limit, to learn whether there are more. */
    public Result firstRows(Session session, Optional<Partition> partition, int limit) {
        Dialect dialect = session.dialect();
        String filter =
                partition.map(chosen -> " WHERE " + chosen.condition(dialect)).orElse("");
        Function<String, Result> rows =
                where -> session.query("SELECT * FROM " + dialect.name(name) + where + " LIMIT " + (limit + 1), limit);
        try {
            return rows.apply(filter);
        } catch (Failure e) {
            if (partition.isPresent() || !e.getMessage().contains("without a partition filter")) {
                throw e;
            }
            // A server in strict mode wants a filter.
            return rows.apply(" WHERE " + dialect.name(partitionColumns.get(0).name()) + " IS NOT NULL");
        }
    }
}
