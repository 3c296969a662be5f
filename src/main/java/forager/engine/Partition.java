package forager.engine;

import static forager.engine.Dialects.HIVE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

public record Partition(List<Value> values) implements Comparable<Partition> {
    /** @param text null for the rows whose value is NULL */
    public record Value(Column column, @Nullable String text) {}

    /** Stands for all of a table. */
    public static final Partition WHOLE = new Partition(List.of());

    /** The name of NULL's partition. For a text column, Hive's queries give this name in place of NULL. */
    public static final String DEFAULT_NAME = "__HIVE_DEFAULT_PARTITION__";

    private static final Pattern LIMITED_TEXT = Pattern.compile("(?:var)?char\\((\\d+)\\)");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Comparator<Value> NATURAL_ORDER = Comparator.comparing(
                    Partition::asNumber, Comparator.nullsLast(Comparator.<BigDecimal>naturalOrder()))
            .thenComparing(Value::text, Comparator.nullsLast(Comparator.<String>naturalOrder()));

    /**
     * None if that is all of them.
     *
     * @param filters such as {@code month=1} or {@code year=2013/month=1}; a partition is taken if it has all that one of them names
     */
    public static List<Partition> chosen(TableName table, List<Partition> all, List<String> filters) {
        Set<Partition> chosen = new LinkedHashSet<>();
        List<String> paths =
                all.stream().map(partition -> "/" + partition + "/").toList();
        for (String filter : filters) {
            String typed = "/" + filter + "/";
            String wanted = paths.contains(typed) ? typed : "/" + filter.strip().replaceAll("\\s*=\\s*", "=") + "/";
            List<Partition> found = IntStream.range(0, all.size())
                    .filter(i -> paths.get(i).contains(wanted))
                    .mapToObj(all::get)
                    .toList();
            if (found.isEmpty()) {
                throw new Failure(table + " has no partition " + filter + "."
                        + (all.isEmpty() ? "" : " It has " + Quantities.some(all) + "."));
            }
            chosen.addAll(found);
        }
        return chosen.size() == all.size() ? List.of() : List.copyOf(chosen);
    }

    /** Its values, as one word: 2013-1. With no values, it is the whole of a table that has no partitions. */
    public String key() {
        return values.isEmpty()
                ? TableOwnership.WHOLE_TABLE
                : values.stream().map(value -> String.valueOf(value.text())).collect(joining("-"));
    }

    /** Where its files go, below a load's directory. */
    public String folder() {
        return values.isEmpty() ? TableOwnership.WHOLE_TABLE : toString();
    }

    /** Its values as the end of a select list, each after a comma. None may be NULL. */
    public String asColumns(SqlDialect dialect) {
        return values.stream()
                .map(value -> ", cast(" + dialect.quoteLiteral(requireNonNull(value.text())) + " AS "
                        + dialect.typeOf(value.column()) + ") AS "
                        + dialect.quoteIdentifier(value.column().name()))
                .collect(joining());
    }

    public String condition(SqlDialect dialect) {
        // Spark would take WHERE (true) for an alias with a list of columns.
        return values.isEmpty()
                ? "1 = 1"
                : values.stream().map(value -> condition(value, dialect)).collect(joining(" AND "));
    }

    /** What Hive's queries give in place of NULL for a text partition column: the name, cut to the type's length. */
    static String nullName(Column column) {
        Matcher limited = LIMITED_TEXT.matcher(column.type());
        return limited.matches()
                ? DEFAULT_NAME.substring(0, Math.min(DEFAULT_NAME.length(), Integer.parseInt(limited.group(1))))
                : DEFAULT_NAME;
    }

    /** A row from Hive that ends in these partition columns, with NULL in place of the default partition's name. */
    static Row withNulls(Row row, List<Column> partitionColumns) {
        List<@Nullable Object> values = new ArrayList<>(row.values());
        int first = values.size() - partitionColumns.size();
        for (int i = first; i < values.size(); i++) {
            // A char is padded with spaces.
            if (values.get(i) instanceof String text
                    && text.startsWith("_")
                    && text.stripTrailing().equals(nullName(partitionColumns.get(i - first)))) {
                values.set(i, null);
            }
        }
        return new Row(values);
    }

    /** The values as a query gives them, where their text fits their type. */
    public List<@Nullable Object> typedValues() {
        List<@Nullable Object> typed = new ArrayList<>();
        for (Value value : values) {
            try {
                typed.add(
                        value.text() == null
                                ? null
                                : value.column().kind().parse(padded(value.text(), value.column())));
            } catch (IllegalArgumentException | DateTimeException e) {
                typed.add(value.text());
            }
        }
        return typed;
    }

    /** Hive 3 leaves a char's spaces out of its partition's name. */
    private static String padded(String text, Column column) {
        Matcher limited = LIMITED_TEXT.matcher(column.type());
        if (!limited.matches() || !column.type().startsWith("char")) {
            return text;
        }
        return text
                + " ".repeat(Math.max(0, Integer.parseInt(limited.group(1)) - text.codePointCount(0, text.length())));
    }

    /** As Hive's PARTITION (…) clause takes it. */
    public String specification() {
        return values.stream().map(value -> condition(value, HIVE)).collect(joining(", "));
    }

    private static String condition(Value value, SqlDialect dialect) {
        String column = dialect.quoteIdentifier(value.column().name());
        String text = value.text();
        if (text == null) {
            return dialect.has(SqlDialect.Trait.NAMED_NULL_PARTITIONS)
                            && value.column().kind() == Column.Kind.TEXT
                    // Hive's metastore fails on an equation with a char column in it.
                    ? "coalesce(%1$s, '%2$s') RLIKE '\\\\A%2$s *\\\\z'".formatted(column, nullName(value.column()))
                    : column + " IS NULL";
        }
        // Hive would compare a BIGINT with a quoted number as doubles.
        boolean bare = value.column().kind().isNumber() && asNumber(value) != null;
        return column + " = " + (bare ? text : dialect.quoteLiteral(text));
    }

    private static @Nullable BigDecimal asNumber(Value value) {
        String text = value.text();
        return text != null && NUMBER.matcher(text).matches() ? new BigDecimal(text) : null;
    }

    @Override
    public int compareTo(Partition other) {
        return Arrays.compare(values.toArray(Value[]::new), other.values.toArray(Value[]::new), NATURAL_ORDER);
    }

    @Override
    public String toString() {
        return values.stream()
                .map(value -> value.column().name() + "=" + requireNonNullElse(value.text(), "NULL"))
                .collect(joining("/"));
    }
}
