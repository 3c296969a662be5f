package forager.warehouse;

import forager.job.Failure;
import forager.script.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The rows that are to become a whole table.
 *
 * @param columns all of them, in the queries' order
 * @param partitioned whether the last column partitions the table
 * @param queries together they give the rows; each fills partitions of its own, as {@link Partitioning#batches} has them
 * @param counts the rows, then the values that are not NULL in each of as many columns as are known
 * @param source goes on record in the table's {@link Mark}, as do the withheld columns
 */
public record Replacement(
        Claim claim,
        List<Column> columns,
        boolean partitioned,
        Format format,
        List<String> queries,
        List<Long> counts,
        String source,
        List<String> withheld) {
    /** On Hive. Its Parquet writer shifts timestamps that fall in the server's clock change. */
    public enum Format {
        ORC,
        PARQUET
    }

    public Optional<Column> partitionColumn() {
        return partitioned ? Optional.of(columns.get(columns.size() - 1)) : Optional.empty();
    }

    public Map<String, String> properties() {
        return new Mark(claim.role(), Map.of(Mark.WHOLE_TABLE, source), withheld).properties(claim.name());
    }

    /** Fails unless the warehouse counts in the table what was expected. */
    public void check(Session session, TableName table) {
        // Hive counts the default partition's name as a value.
        List<Column> counted = columns.subList(0, Math.min(counts.size() - 1, columns.size() - (partitioned ? 1 : 0)));
        Row found = new Table.Scan(table, partitionColumn(), Table.Scan.hasNested(columns)).count(session, counted);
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
