package forager.warehouse;

import forager.job.Failure;
import forager.script.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The rows that are to become a whole table.
 *
 * @param columns all of them, in the queries' order
 * @param keys how many of the last columns partition the table
 * @param queries together they give the rows; each fills partitions of its own, as {@link Partitioning#batches} has them
 * @param check is given the new table before it takes the old one's place, and fails if that is not as expected
 * @param source goes on record in the table's {@link Mark}, as do the withheld columns
 */
public record Replacement(
        Claim claim,
        List<Column> columns,
        int keys,
        Format format,
        List<String> queries,
        Consumer<TableName> check,
        String source,
        List<String> withheld) {
    /** On Hive. Its Parquet writer shifts timestamps that fall in the server's clock change. */
    public enum Format {
        ORC,
        PARQUET
    }

    /**
     * One that is checked by counting, in the session that writes it.
     *
     * @param partitioned whether the last column partitions the table
     * @param counts the rows, then the values that are not NULL in each of as many columns as are known
     */
    public static Replacement counted(
            Session session,
            Claim claim,
            List<Column> columns,
            boolean partitioned,
            Format format,
            List<String> queries,
            List<Long> counts,
            String source,
            List<String> withheld) {
        return new Replacement(
                claim,
                columns,
                partitioned ? 1 : 0,
                format,
                queries,
                table -> count(session, table, columns, partitioned, counts),
                source,
                withheld);
    }

    public List<Column> partitionColumns() {
        return columns.subList(columns.size() - keys, columns.size());
    }

    public Map<String, String> properties() {
        return new Mark(claim.role(), Map.of(Mark.WHOLE_TABLE, source), withheld).properties(claim.name());
    }

    private static void count(
            Session session, TableName table, List<Column> columns, boolean partitioned, List<Long> counts) {
        // Hive counts the default partition's name as a value.
        List<Column> counted = columns.subList(0, Math.min(counts.size() - 1, columns.size() - (partitioned ? 1 : 0)));
        Row found = new Table.Scan(
                        table,
                        Optional.of(columns.get(columns.size() - 1)).filter(last -> partitioned),
                        Table.Scan.hasNested(columns))
                .count(session, counted);
        for (int i = 0; i <= counted.size(); i++) {
            if (found.count(i) != counts.get(i)) {
                throw new Failure("The new table has %,d %s where %,d were expected. Nothing was changed."
                        .formatted(
                                found.count(i),
                                i == 0
                                        ? "rows"
                                        : "values of " + columns.get(i - 1).name(),
                                counts.get(i)));
            }
        }
    }
}
