package forager.engine;

import forager.core.data.Column;
import forager.core.job.Failure;
import java.util.List;
import java.util.function.Consumer;

/**
 * The rows that are to become a whole table.
 *
 * @param columns all of them, in the queries' order
 * @param keys how many of the last columns partition the table
 * @param queries together they give the rows; each fills partitions of its own, as {@link Partitioning#batches} has them
 * @param check is given what the new table holds before it takes the old one's place, and fails if that is not as expected
 */
public record NewRows(
        List<Column> columns, int keys, Format format, List<String> queries, Consumer<TableContents> check) {
    /** On a cluster. Hive's Parquet writer shifts timestamps that fall in the server's clock change. */
    public enum Format {
        ORC,
        PARQUET
    }

    /** @param counts the rows, then the values that are not NULL in each of as many columns as are known */
    public static NewRows counted(List<Column> columns, int keys, List<String> queries, List<Long> counts) {
        // Hive counts the default partition's name as a value.
        List<Long> expected = counts.subList(0, Math.min(counts.size(), 1 + columns.size() - keys));
        return new NewRows(columns, keys, Format.ORC, queries, found -> {
            for (int i = 0; i < expected.size(); i++) {
                if (!found.counts().get(i).equals(expected.get(i))) {
                    String what =
                            i == 0 ? "rows" : "values of " + columns.get(i - 1).name();
                    throw new Failure("The new table has %,d %s where %,d were expected. Nothing was changed."
                            .formatted(found.counts().get(i), what, expected.get(i)));
                }
            }
        });
    }

    public NewRows inParquet() {
        return new NewRows(columns, keys, Format.PARQUET, queries, check);
    }

    public List<Column> dataColumns() {
        return columns.subList(0, columns.size() - keys);
    }

    public List<Column> partitionColumns() {
        return columns.subList(columns.size() - keys, columns.size());
    }
}
