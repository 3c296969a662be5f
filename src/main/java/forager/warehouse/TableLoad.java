package forager.warehouse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.script.Dialect;
import forager.script.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Validated Parquet files that are to become partitions of one table, or if it has none, all its rows. Column types are Hive's,
 * and Hive checks them through the working table.
 */
public record TableLoad(
        Claim claim,
        List<Column> columns,
        List<Column> partitionColumns,
        String location,
        TableName workingTable,
        List<TableLoad.Part> parts) {
    /**
     * @param location where the warehouse finds the rows: a file for Local, a directory's address for Hive
     * @param counts the rows, then each column's values that are not NULL
     */
    public record Part(Partition partition, String source, String location, List<Long> counts) {
        /** What goes on record for the partition. With its rows, so that a partition that lost some is not taken as loaded. */
        public String record() {
            return recordOf(source, counts.get(0));
        }
    }

    public static String recordOf(String source, long rows) {
        return source + " with " + rows + " rows";
    }

    /** The warehouse does not see the rows that the files have. */
    public static final class Miscount extends Failure {
        Miscount(String message) {
            super(message);
        }
    }

    /** The select list that gives {@link Part#counts}. */
    public static String counting(List<Column> columns, Dialect dialect) {
        return "count(*)"
                + columns.stream()
                        .map(column -> ", " + column.counting(dialect))
                        .collect(joining());
    }

    /** The {@link Part#counts} of some partitions of a table, in one scan. */
    public static Map<Partition, List<Long>> count(
            Session session, TableName table, List<Partition> partitions, List<Column> columns) {
        Map<Partition, List<Long>> counts = new HashMap<>();
        if (partitions.isEmpty()) {
            return counts;
        }
        Dialect dialect = session.dialect();
        List<Column> keys =
                partitions.get(0).values().stream().map(Partition.Value::column).toList();
        String names = Column.names(keys, dialect);
        List<Row> found = new Table.Scan(table, Optional.empty(), false)
                .over(
                        dialect,
                        partitions,
                        rows -> session.query(
                                "SELECT " + counting(columns, dialect) + (keys.isEmpty() ? "" : ", " + names) + " FROM "
                                        + rows + (keys.isEmpty() ? "" : " GROUP BY " + names)))
                .rows();
        for (Partition partition : partitions) {
            Optional<Row> row = found.stream()
                    .filter(each -> each.values()
                            .subList(columns.size() + 1, each.values().size())
                            .equals(partition.typedValues()))
                    .findFirst();
            counts.put(
                    partition,
                    IntStream.rangeClosed(0, columns.size())
                            .mapToObj(i -> row.map(each -> each.count(i)).orElse(0L))
                            .toList());
        }
        return counts;
    }

    /** Counts the new partitions as the warehouse sees them in the given table, and fails unless they match the files. */
    public void check(Session session, TableName table) {
        Map<Partition, List<Long>> found =
                count(session, table, parts.stream().map(Part::partition).toList(), columns);
        for (Part part : parts) {
            List<Long> seen = requireNonNull(found.get(part.partition()));
            for (int i = 0; i < seen.size(); i++) {
                if (!seen.get(i).equals(part.counts().get(i))) {
                    throw new Miscount("The warehouse counts %,d %s in %s, but the file has %,d. Nothing was changed."
                            .formatted(
                                    seen.get(i),
                                    i == 0
                                            ? "rows"
                                            : "values of " + columns.get(i - 1).name(),
                                    (claim.name() + " " + part.partition()).strip(),
                                    part.counts().get(i)));
                }
            }
        }
    }

    /** Without partitions, the table lies where its one part does. */
    public String creatingOnHive(TableName table, Map<String, String> properties) {
        boolean whole = partitionColumns.isEmpty();
        return "CREATE EXTERNAL TABLE " + Dialect.HIVE.name(table) + " " + Column.declarations(columns, Dialect.HIVE)
                + (whole ? "" : " PARTITIONED BY " + Column.declarations(partitionColumns, Dialect.HIVE))
                + " STORED AS PARQUET"
                + ExternalTables.at(
                        !whole
                                ? location
                                : parts.isEmpty()
                                        ? location + "/empty"
                                        : parts.get(0).location(),
                        properties);
    }
}
