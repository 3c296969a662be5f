package forager.warehouse.local;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.script.Dialect;
import forager.warehouse.Column;
import forager.warehouse.Row;
import forager.warehouse.RowSink;
import forager.warehouse.Session;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Fills a new DuckDB table from a stream of rows. They are all in it after {@link #finish()}. */
public final class Appender implements RowSink, AutoCloseable {
    private final Session session;
    private final DuckDBConnection connection;
    private final String table;
    private @Nullable DuckDBAppender appender;
    private List<Column> columns = List.of();

    Appender(Session session, DuckDBConnection connection, String table) {
        this.session = session;
        this.connection = connection;
        this.table = table;
    }

    /** DuckDB's spelling of a column's type, whichever warehouse it came from. */
    public static String typeOf(Column column) {
        return switch (column.kind()) {
            case TEXT -> "VARCHAR";
            case BINARY -> "BLOB";
            case DECIMAL -> column.type().contains("(") ? column.type() : "DECIMAL(38,0)";
            case INTEGER -> column.type().matches("(?i)int|integer|u?(tiny|small)int") ? "INTEGER" : "BIGINT";
            case BOOLEAN, FLOAT, DOUBLE, DATE, TIMESTAMP -> column.kind().name();
        };
    }

    static String declarations(List<Column> columns) {
        return columns.stream()
                .map(column -> Dialect.LOCAL.name(column.name()) + " " + typeOf(column))
                .collect(joining(", "));
    }

    @Override
    public synchronized void start(List<Column> sourceColumns) {
        columns = sourceColumns.stream()
                .map(column -> new Column(column.name(), typeOf(column)))
                .toList();
        session.execute("CREATE TABLE " + Dialect.LOCAL.name(table) + " (" + declarations(columns) + ")");
        try {
            appender = connection.createAppender(table);
            // Hive's rows arrive on another thread than the one that closes this. The methods are synchronized instead.
            appender.unsafeBreakThreadConfinement();
        } catch (SQLException e) {
            throw LocalSession.explain(e);
        }
    }

    @Override
    public synchronized boolean accept(Row row) {
        DuckDBAppender target = requireNonNull(appender);
        try {
            target.beginRow();
            for (int i = 0; i < columns.size(); i++) {
                append(target, columns.get(i).type(), row.get(i));
            }
            target.endRow();
            return true;
        } catch (SQLException e) {
            throw LocalSession.explain(e);
        }
    }

    private static void append(DuckDBAppender target, String type, @Nullable Object value) throws SQLException {
        if (value == null) {
            target.appendNull();
            return;
        }
        switch (type) {
            case "VARCHAR" -> target.append((String) value);
            case "BLOB" -> target.append((byte[]) value);
            case "BOOLEAN" -> target.append((Boolean) value);
            case "INTEGER" -> target.append(Math.toIntExact((Long) value));
            case "BIGINT" -> target.append((Long) value);
            case "FLOAT" -> target.append((Float) value);
            case "DOUBLE" -> target.append((Double) value);
            case "DATE" -> target.append((LocalDate) value);
            case "TIMESTAMP" -> target.append((LocalDateTime) value);
            default -> {
                int scale = Integer.parseInt(
                        type.substring(type.indexOf(',') + 1, type.length() - 1).strip());
                target.append(((BigDecimal) value).setScale(scale));
            }
        }
    }

    /** Writes out the last rows. Closing would try that too, but hides a failure. */
    public synchronized void finish() {
        try {
            requireNonNull(appender).flush();
        } catch (SQLException e) {
            throw LocalSession.explain(e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (appender != null) {
                appender.close();
            }
        } catch (SQLException e) {
            throw LocalSession.explain(e);
        }
    }
}
