package forager.engine.hs2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.RowSink;
import forager.core.job.Progress;
import forager.engine.JdbcRows;
import java.lang.reflect.Field;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.apache.hive.jdbc.HiveBaseResultSet;
import org.jspecify.annotations.Nullable;

/**
 * Reads values as the server sent them. Every getter of the driver, getString included, passes timestamps through the
 * client's time zone, which moves those that fall in a clock change. Its field of raw values does not. Nested values stay in the server's own text.
 */
final class HiveRows {
    private static final Field RAW_ROW = field("row");
    private static final Field RAW_TYPES = field("columnTypes");

    private HiveRows() {}

    /** @param cursor moves the result set on */
    static void fetch(ResultSet rows, JdbcRows.Cursor cursor, RowSink sink, Progress progress) throws SQLException {
        ReadAhead ahead = new ReadAhead(() -> cursor.next() ? ((Object[]) read(RAW_ROW, rows)).clone() : null);
        AtomicReference<Object @Nullable []> row = new AtomicReference<>();
        try {
            JdbcRows.all(
                    () -> {
                        row.setPlain(ahead.next());
                        return row.getPlain() != null;
                    },
                    plainNames(columnsOf(rows)),
                    (i, kind) -> convert(requireNonNull(row.getPlain())[i], kind),
                    sink,
                    progress);
        } finally {
            ahead.stop();
        }
    }

    /** The driver throws when it is asked for the name of a union's type. */
    private static List<Column> columnsOf(ResultSet rows) throws SQLException {
        ResultSetMetaData metadata = rows.getMetaData();
        List<?> types = (List<?>) read(RAW_TYPES, rows);
        return JdbcRows.columnsOf(
                metadata,
                column -> "UNIONTYPE".equals(types.get(column - 1)) ? "uniontype" : metadata.getColumnTypeName(column));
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
            case TEXT, NESTED -> raw.toString();
            case BOOLEAN, DOUBLE -> raw;
            case INTEGER -> ((Number) raw).longValue();
            case FLOAT -> ((Number) raw).floatValue();
            case DECIMAL, DATE, TIMESTAMP -> kind.parse((String) raw);

            case BINARY -> raw instanceof String text ? text.getBytes(UTF_8) : raw;
        };
    }

    private static Object read(Field field, ResultSet rows) {
        try {
            return field.get(rows);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static Field field(String name) {
        try {
            Field field = HiveBaseResultSet.class.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new LinkageError("This hive-jdbc keeps its rows elsewhere", e);
        }
    }
}
