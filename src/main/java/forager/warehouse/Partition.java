package forager.warehouse;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.script.Dialect;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

public record Partition(List<Value> values) implements Comparable<Partition> {
    /** @param text null for the rows whose value is NULL */
    public record Value(Column column, @Nullable String text) {}

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Comparator<Value> NATURAL_ORDER = Comparator.comparing(
                    Partition::asNumber, Comparator.nullsLast(Comparator.<BigDecimal>naturalOrder()))
            .thenComparing(Value::text, Comparator.nullsLast(Comparator.<String>naturalOrder()));

    public String condition(Dialect dialect) {
        return values.stream().map(value -> condition(value, dialect)).collect(joining(" AND "));
    }

    /** As Hive's PARTITION (…) clause takes it. */
    public String specification() {
        return values.stream().map(value -> condition(value, Dialect.HIVE)).collect(joining(", "));
    }

    private static String condition(Value value, Dialect dialect) {
        String column = dialect.name(value.column().name());
        String text = value.text();
        if (text == null) {
            return column + " IS NULL";
        }
        // Hive would compare a BIGINT with a quoted number as doubles.
        boolean bare = value.column().kind().isNumber() && asNumber(value) != null;
        return column + " = " + (bare ? text : dialect.text(text));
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
