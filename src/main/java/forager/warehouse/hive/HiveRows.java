package forager.warehouse.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import forager.job.Progress;
import forager.warehouse.Column;
import forager.warehouse.Fetch;
import forager.warehouse.NestedJson;
import forager.warehouse.RowSink;
import java.lang.reflect.Field;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.apache.hive.jdbc.HiveBaseResultSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads values as the server sent them. Every getter of the driver, getString included, passes timestamps through the
 * client's time zone, which moves those that fall in a clock change. Its field of raw values does not.
 */
final class HiveRows {
    private static final Field RAW_ROW = rawRowField();

    private HiveRows() {}

    static void fetch(ResultSet rows, RowSink sink, Progress progress) throws SQLException {
        ReadAhead ahead = new ReadAhead(() -> rows.next() ? rawRow(rows).clone() : null);
        AtomicReference<Object @Nullable []> row = new AtomicReference<>();
        try {
            Fetch.all(
                    () -> {
                        row.setPlain(ahead.next());
                        return row.getPlain() != null;
                    },
                    plainNames(Fetch.columnsOf(rows)),
                    (i, kind) -> convert(requireNonNull(row.getPlain())[i], kind),
                    sink,
                    progress);
        } finally {
            ahead.stop();
        }
    }

    /** {@code fare.medallion} becomes {@code medallion}, unless another column would get the same name. */
    private static List<Column> plainNames(List<Column> columns) {
        Map<String, Long> uses =
                columns.stream().collect(Collectors.groupingBy(HiveRows::plainName, Collectors.counting()));
        return columns.stream()
                .map(column -> uses.getOrDefault(plainName(column), 0L) == 1
                        ? new Column(plainName(column), column.type())
                        : column)
                .toList();
    }

    private static String plainName(Column column) {
        return column.name().replaceFirst("^\\w+\\.(?=\\S)", "");
    }

    private static @Nullable Object convert(@Nullable Object raw, Column.Kind kind) {
        if (raw == null) {
            return null;
        }
        return switch (kind) {
            case TEXT -> raw.toString();
            case BOOLEAN, DOUBLE -> raw;
            case INTEGER -> ((Number) raw).longValue();
            case FLOAT -> ((Number) raw).floatValue();
            case DECIMAL, DATE, TIMESTAMP -> kind.parse((String) raw);
            case NESTED -> NestedJson.mend(raw.toString());
            case BINARY -> raw instanceof String text ? text.getBytes(UTF_8) : raw;
        };
    }

    private static Object[] rawRow(ResultSet rows) {
        try {
            return (Object[]) RAW_ROW.get(rows);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static Field rawRowField() {
        try {
            Field field = HiveBaseResultSet.class.getDeclaredField("row");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError("This hive-jdbc keeps its rows elsewhere", e);
        }
    }
}
