package forager.warehouse;

import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.script.Dialect;
import forager.script.TableName;
import java.util.List;
import java.util.Optional;

/** Validated Parquet files that are to become partitions of one table. Column types are Hive's, and Hive checks them through the working table. */
public record TableLoad(
        Claim claim,
        List<Column> columns,
        Column partitionColumn,
        String location,
        TableName workingTable,
        List<TableLoad.Part> parts) {
    /**
     * @param location where the warehouse finds the rows: a file for Local, a directory's address for Hive
     * @param counts the rows, then each column's values that are not NULL
     */
    public record Part(int value, String source, String location, List<Long> counts) {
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

    /** Counts the new partitions as the warehouse sees them in the given table, and fails unless they match the files. */
    public void check(Session session, TableName table) {
        Dialect dialect = session.dialect();
        String partition = dialect.name(partitionColumn.name());
        Result found = session.query("SELECT %1$s, %2$s FROM %3$s WHERE %1$s IN (%4$s) GROUP BY %1$s"
                .formatted(partition, counting(columns, dialect), dialect.name(table), partitionValues()));
        for (Part part : parts) {
            Optional<Row> row = found.rows().stream()
                    .filter(each -> each.count(0) == part.value())
                    .findFirst();
            for (int i = 0; i < part.counts().size(); i++) {
                long seen = row.isPresent() ? row.get().count(i + 1) : 0;
                if (seen != part.counts().get(i)) {
                    throw new Miscount(
                            "The warehouse counts %,d %s in %s %s=%d, but the file has %,d. Nothing was changed."
                                    .formatted(
                                            seen,
                                            i == 0
                                                    ? "rows"
                                                    : "values of "
                                                            + columns.get(i - 1).name(),
                                            claim.name(),
                                            partitionColumn.name(),
                                            part.value(),
                                            part.counts().get(i)));
                }
            }
        }
    }

    public String creatingOnHive(TableName table) {
        return "CREATE EXTERNAL TABLE " + Dialect.HIVE.name(table) + " " + Column.declarations(columns, Dialect.HIVE)
                + " PARTITIONED BY " + Column.declarations(List.of(partitionColumn), Dialect.HIVE)
                + " STORED AS PARQUET LOCATION " + Dialect.HIVE.text(location);
    }

    private String partitionValues() {
        return parts.stream().map(part -> String.valueOf(part.value())).collect(joining(", "));
    }
}
