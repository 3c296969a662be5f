package forager.engine;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.job.BadRequest;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * @param columns without the partition columns
 * @param ownership present if Forager created the table
 */
public record Table(
        TableName name,
        Kind kind,
        List<Column> columns,
        List<Column> partitionColumns,
        String location,
        String format,
        Optional<TableOwnership> ownership) {
    public enum Kind {
        MANAGED,
        EXTERNAL,
        VIEW
    }

    public List<Column> allColumns() {
        return Stream.concat(columns.stream(), partitionColumns.stream()).toList();
    }

    /** A column by its name, in any letter case. */
    public Column column(String wanted) {
        return Column.find(allColumns(), wanted.strip())
                .orElseThrow(() -> new BadRequest(
                        name + " has no column " + wanted + ". It has " + Column.listed(allColumns()) + "."));
    }

    /** The columns that are never a model's features. A sample or a copy of the table keeps them so. */
    public List<String> withheld() {
        return ownership.map(TableOwnership::withheld).orElse(List.of());
    }

    /** A column as an expression. Hive gives a name in place of a text partition column's NULL. */
    public String value(Column column, SqlDialect dialect) {
        String quoted = dialect.quoteIdentifier(column.name());
        return namesNulls(dialect) && column.kind() == Column.Kind.TEXT && partitionColumns.contains(column)
                ? "CASE WHEN %1$s <> %2$s THEN %1$s END"
                        .formatted(quoted, dialect.quoteLiteral(Partition.nullName(column)))
                : quoted;
    }

    /** What goes after FROM, in which every column is its {@link #value}. */
    public String withNulls(String rows, SqlDialect dialect) {
        return !namesNulls(dialect)
                ? rows
                : allColumns().stream()
                        .map(column -> value(column, dialect) + " AS " + dialect.quoteIdentifier(column.name()))
                        .collect(joining(", ", "(SELECT ", " FROM " + rows + ") forager_rows"));
    }

    private boolean namesNulls(SqlDialect dialect) {
        return dialect.has(SqlDialect.Trait.NAMED_NULL_PARTITIONS)
                && partitionColumns.stream().anyMatch(column -> column.kind() == Column.Kind.TEXT);
    }

    /** Runs a query for all the columns. */
    private void read(Session session, String query, RowSink sink) {
        RowSink withNulls = RowSink.of(sink::start, row -> sink.accept(Partition.withNulls(row, partitionColumns)));
        session.run(query, allColumns(), namesNulls(session.dialect()) ? withNulls : sink);
    }

    public Scan scan() {
        return new Scan(name, partitionColumns.stream().findFirst(), Scan.hasNested(columns));
    }

    /** Asks for one row more than the limit, to learn whether there are more. */
    public Result firstRows(Session session, Optional<Partition> partition, int limit) {
        // A plain fetch needs no job on the cluster, and reads nested values rightly unless they have binary inside.
        boolean plain = columns.stream().noneMatch(JsonPieces::areNeededFor);
        String select = plain ? "*" : session.dialect().names(allColumns());
        return new Scan(name, partitionColumns.stream().findFirst(), !plain)
                .over(session.dialect(), partition.stream().toList(), rows -> {
                    Result.Collector first = new Result.Collector(limit);
                    read(session, "SELECT " + select + " FROM " + rows + " LIMIT " + (limit + 1), first);
                    return first.result();
                });
    }

    /** Every row, with the columns' whole types. */
    public void sendTo(Session session, RowSink sink) {
        scan().over(session.dialect(), rows -> {
            read(session, "SELECT " + session.dialect().names(allColumns()) + " FROM " + rows, sink);
            return true;
        });
    }

    /**
     * Reads a table, also on a server in strict mode, which wants a filter on a partition column.
     *
     * @param nested whether the table has nested columns
     */
    public record Scan(TableName table, Optional<Column> partitionColumn, boolean nested) {

        public static boolean hasNested(List<Column> columns) {
            return columns.stream().anyMatch(column -> column.kind() == Column.Kind.NESTED);
        }

        /**
         * @param partitions empty for all
         * @param query is given what goes after FROM
         */
        public <T> T over(SqlDialect dialect, List<Partition> partitions, Function<String, T> query) {
            return over(dialect, partitions, "", query);
        }

        /** The same for every partition. */
        public <T> T over(SqlDialect dialect, Function<String, T> query) {
            return over(dialect, List.of(), "", query);
        }

        /** The same for the rows that meet a condition, unless that is empty. */
        public <T> T over(SqlDialect dialect, List<Partition> partitions, String condition, Function<String, T> query) {
            try {
                return query.apply(where(dialect, partitions, condition));
            } catch (StatementRefusedException e) {
                if (!partitions.isEmpty()
                        || partitionColumn.isEmpty()
                        || e.reason() != StatementRefusedException.Reason.NO_PARTITION_FILTER) {
                    throw e;
                }
                // True for every partition, in a way that the optimiser does not see through.
                String always = "length(coalesce(cast("
                        + dialect.quoteIdentifier(partitionColumn.get().name()) + " AS string), '')) >= 0";
                return query.apply(where(dialect, always + (condition.isEmpty() ? "" : " AND " + condition)));
            }
        }

        /** What goes after FROM for these partitions, or for all if there are none, and for a condition, unless that is empty. */
        public String where(SqlDialect dialect, List<Partition> partitions, String condition) {
            return where(
                    dialect,
                    Stream.of(partitions.isEmpty() ? "" : anyOf(partitions, dialect), condition)
                            .filter(each -> !each.isEmpty())
                            .toArray(String[]::new));
        }

        /** What goes after FROM for each batch of these partitions. A statement can fill only so many. */
        public List<String> inBatches(SqlDialect dialect, List<Partition> partitions, int size) {
            List<String> batches = new ArrayList<>();
            for (int from = 0; from < partitions.size(); from += size) {
                batches.add(where(
                        dialect, anyOf(partitions.subList(from, Math.min(partitions.size(), from + size)), dialect)));
            }
            return batches;
        }

        /** What goes after FROM. It may bring a column of its own, so name those that are wanted. */
        public String where(SqlDialect dialect, String... conditions) {
            return (nested ? dialect.nestedScan(table) : dialect.quoteIdentifier(table))
                    + (conditions.length == 0 ? "" : " WHERE " + String.join(" AND ", conditions));
        }

        /** In halves, because both parsers run out of stack on a long chain. */
        private static String anyOf(List<Partition> partitions, SqlDialect dialect) {
            int half = partitions.size() / 2;
            if (half == 0) {
                return "(" + partitions.get(0).condition(dialect) + ")";
            }
            List<Partition> rest = partitions.subList(half, partitions.size());
            return "(" + anyOf(partitions.subList(0, half), dialect) + " OR " + anyOf(rest, dialect) + ")";
        }

        /** The rows, then each column's values that are not NULL. */
        public Row count(Session session, List<Column> columns) {
            String counting = session.dialect().counts(columns);
            return over(session.dialect(), List.of(), rows -> session.row("SELECT " + counting + " FROM " + rows));
        }
    }
}
