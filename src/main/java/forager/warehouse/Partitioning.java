package forager.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.job.Failure;
import forager.job.Quantities;
import forager.script.Dialect;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The values by which a new table is to be partitioned.
 *
 * @param values as text, without NULL
 */
public record Partitioning(Column column, List<String> values) {
    /** Hive's own defaults: for a statement, and for one task of it. */
    private static final int MOST = 1000;

    private static final int MOST_IN_A_BATCH = 100;

    /**
     * Fails on values that Hive would change or refuse, on either warehouse.
     *
     * @param rows what goes after FROM
     */
    public static Partitioning of(Session session, Column column, String rows) {
        if (!EnumSet.of(Column.Kind.TEXT, Column.Kind.INTEGER, Column.Kind.DATE).contains(column.kind())) {
            throw new Failure("The column " + column.name() + " is " + column.type()
                    + ". A partition column must be text, a whole number or a date.");
        }
        Result found = session.query(
                "SELECT DISTINCT cast(" + session.dialect().name(column.name()) + " AS string) FROM " + rows, MOST + 1);
        List<String> values = found.rows().stream()
                .filter(row -> row.get(0) != null)
                .map(row -> row.text(0))
                .filter(value -> !value.equals(Partition.DEFAULT_NAME))
                .sorted()
                .toList();
        if (found.cutOff() || values.size() > MOST) {
            throw new Failure(
                    "The column " + column.name() + " has more than " + Quantities.count(MOST, "different value")
                            + ", the most partitions that Forager makes. Choose one with fewer.");
        }
        if (values.stream()
                .anyMatch(value -> !value.matches("\\P{Cc}+")
                        || value.getBytes(UTF_8).length > 200
                        || value.contains(Partition.DEFAULT_NAME))) {
            throw new Failure(
                    "The column " + column.name()
                            + " cannot partition the table: it has a text that is empty, longer than 200 bytes, or has a line break or tab in it.");
        }
        return new Partitioning(column, values);
    }

    /** Conditions, of which each row meets one, and each of which fills few enough partitions for one INSERT. */
    public List<String> batches(Dialect dialect) {
        String text = "coalesce(cast(" + dialect.name(column.name()) + " AS string), "
                + dialect.text(Partition.DEFAULT_NAME) + ")";
        List<String> all = Stream.concat(Stream.of(Partition.DEFAULT_NAME), values.stream())
                .map(dialect::text)
                .toList();
        return all.size() <= MOST_IN_A_BATCH
                ? List.of("true")
                : IntStream.iterate(0, from -> from < all.size(), from -> from + MOST_IN_A_BATCH)
                        .mapToObj(from -> text + " IN ("
                                + String.join(", ", all.subList(from, Math.min(all.size(), from + MOST_IN_A_BATCH)))
                                + ")")
                        .toList();
    }
}
