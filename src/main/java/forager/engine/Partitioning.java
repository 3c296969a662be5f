package forager.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlRunner;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The values by which a new table is to be partitioned.
 *
 * @param values as text, without NULL
 */
public record Partitioning(Column column, List<String> values) {
    /** Hive's own defaults: for a statement, and for one task of it. */
    private static final int MOST = 1000;

    private static final int MAX_IN_A_BATCH = 100;

    /**
     * Fails on values that Hive would change or refuse, on either warehouse.
     *
     * @param rows what goes after FROM
     */
    public static Partitioning of(SqlRunner session, Column column, String rows) {
        if (!EnumSet.of(Column.Kind.TEXT, Column.Kind.INTEGER, Column.Kind.DATE).contains(column.kind())) {
            throw new Failure("The column " + column.name() + " is " + column.type()
                    + ". A partition column must be text, a whole number or a date.");
        }
        Result found = session.query(
                "SELECT DISTINCT cast(" + session.dialect().quoteIdentifier(column.name()) + " AS string) FROM " + rows,
                MOST + 1);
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
        for (String value : values) {
            if (value.isEmpty()) {
                throw refusal(column, value, "is empty");
            }
            if (!value.matches("\\P{Cc}+")) {
                throw refusal(column, value, "has a line break, a tab or another control character in it");
            }
            if (value.getBytes(UTF_8).length > 200) {
                throw refusal(column, value, "is longer than 200 bytes");
            }
            if (value.contains(Partition.DEFAULT_NAME)) {
                throw refusal(column, value, "has Hive's name for NULL in it");
            }
        }
        return new Partitioning(column, values);
    }

    /** Fails on values that Hive would fail on only once it has written the rows. */
    public void requireFitForHive() {
        Map<String, String> seen = new HashMap<>();
        for (String value : values) {
            // The metastore's database pads names with spaces to compare them.
            String twin = seen.put(value.replaceFirst(" +$", ""), value);
            if (twin != null) {
                throw refusal(
                        column,
                        value,
                        "differs from \"" + twin
                                + "\" only by spaces at its end, so Hive takes them for one partition");
            }
            String folder = column.name() + "=" + value.replaceAll("[\"#%'*/:=?\\\\{\\[\\]^]", "%00");
            if (folder.getBytes(UTF_8).length > 255) {
                throw refusal(column, value, "is too long for the name of a folder on Hive");
            }
        }
    }

    private static Failure refusal(Column column, String value, String reason) {
        String shown = value.replaceFirst("(?s)^(.{60}).+", "$1…").replaceAll("\\p{Cc}", " ");
        return new Failure("The column " + column.name() + " cannot partition the table: its value \"" + shown + "\" "
                + reason + ". Fix the value, or choose another column.");
    }

    /** Conditions, of which each row meets one, and each of which fills few enough partitions for one INSERT. */
    public List<String> batches(SqlDialect dialect) {
        if (dialect.has(SqlDialect.Trait.NAMED_NULL_PARTITIONS)) {
            requireFitForHive();
        }

        String text = "coalesce(cast(" + dialect.quoteIdentifier(column.name()) + " AS string), "
                + dialect.quoteLiteral(Partition.DEFAULT_NAME) + ")";
        List<String> all = Stream.concat(Stream.of(Partition.DEFAULT_NAME), values.stream())
                .map(dialect::quoteLiteral)
                .toList();
        List<String> batches = new ArrayList<>();
        for (int from = 0; from < all.size(); from += MAX_IN_A_BATCH) {
            List<String> some = all.subList(from, Math.min(all.size(), from + MAX_IN_A_BATCH));
            batches.add(text + " IN (" + String.join(", ", some) + ")");
        }
        return batches.size() == 1 ? List.of("true") : batches;
    }
}
