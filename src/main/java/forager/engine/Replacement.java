package forager.engine;

import forager.core.data.Column;
import forager.core.job.Failure;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The rows that are to become a whole table.
 *
 * @param columns all of them, in the queries' order
 * @param keys how many of the last columns partition the table
 * @param queries together they give the rows; each fills partitions of its own, as {@link Partitioning#batches} has them
 * @param check is given what the new table holds before it takes the old one's place, and fails if that is not as expected
 */
public record Replacement(
        WritePermit permit,
        List<Column> columns,
        int keys,
        Format format,
        List<String> queries,
        Consumer<TableContents> check,
        TableOwnership ownership) {
    /** On Hive. Its Parquet writer shifts timestamps that fall in the server's clock change. */
    public enum Format {
        ORC,
        PARQUET
    }

    /**
     * One that is checked by counting.
     *
     * @param partitioned whether the last column partitions the table
     * @param counts the rows, then the values that are not NULL in each of as many columns as are known
     */
    public static Replacement counted(
            WritePermit permit,
            List<Column> columns,
            boolean partitioned,
            Format format,
            List<String> queries,
            List<Long> counts,
            TableOwnership ownership) {
        int keys = partitioned ? 1 : 0;
        // Hive counts the default partition's name as a value.
        List<Long> expected = counts.subList(0, Math.min(counts.size(), 1 + columns.size() - keys));
        return new Replacement(
                permit, columns, keys, format, queries, found -> compare(found.counts(), expected, columns), ownership);
    }

    private static void compare(List<Long> found, List<Long> expected, List<Column> columns) {
        for (int i = 0; i < expected.size(); i++) {
            if (!found.get(i).equals(expected.get(i))) {
                throw new Failure("The new table has %,d %s where %,d were expected. Nothing was changed."
                        .formatted(
                                found.get(i),
                                i == 0
                                        ? "rows"
                                        : "values of " + columns.get(i - 1).name(),
                                expected.get(i)));
            }
        }
    }

    public List<Column> partitionColumns() {
        return columns.subList(columns.size() - keys, columns.size());
    }

    /** The mark, once it is known what was written. */
    public Map<String, String> properties(TableContents written) {
        return TableOwnership.ofWholeTable(
                        ownership.role(), ownership.whole().written(written), ownership.withheld(), ownership.data())
                .properties(permit.name());
    }
}
