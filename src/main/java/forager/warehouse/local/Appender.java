package forager.warehouse.local;

import static forager.script.Dialect.LOCAL;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.job.Progress;
import forager.warehouse.Column;
import forager.warehouse.NestedJson;
import forager.warehouse.Row;
import forager.warehouse.RowSink;
import forager.warehouse.Session;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Fills a new DuckDB table from a stream of rows. They are all in it after {@link #flush()}. */
public final class Appender implements RowSink, AutoCloseable {
    private final Session session;
    private final DuckDBConnection connection;
    private final String table;
    private final Progress progress;
    private @Nullable DuckDBAppender appender;
    private List<Column> columns = List.of();
    private List<String> types = List.of();
    private boolean roundedTimes;

    Appender(Session session, DuckDBConnection connection, String table, Progress progress) {
        this.session = session;
        this.connection = connection;
        this.table = table;
        this.progress = progress;
    }

    @Override
    public synchronized void start(List<Column> sourceColumns) {
        columns = sourceColumns;
        types = columns.stream().map(column -> column.typeOn(LOCAL)).toList();
        session.execute("CREATE TABLE " + LOCAL.name(table) + " "
                + Column.declarations(
                        columns.stream()
                                .map(column -> column.kind() == Column.Kind.NESTED
                                        ? new Column(column.name(), "string")
                                        : column)
                                .toList(),
                        LOCAL));
        try {
            appender = connection.createAppender(table);
            // Hive's rows arrive on another thread than the one that closes this. The methods are synchronized instead.
            appender.unsafeBreakThreadConfinement();
        } catch (SQLException e) {
            throw LocalSession.explain(e);
        }
    }

    /** The query that gives the rows back. The table itself holds nested values as text. */
    public synchronized String query() {
        return columns.stream()
                .map(column -> {
                    String name = LOCAL.name(column.name());
                    return column.kind() == Column.Kind.NESTED
                            // A blob's text is read as such only when it is cast from text.
                            ? name + "::JSON::" + column.typeOn(LOCAL).replaceAll("\\bBLOB\\b(?!\")", "VARCHAR") + "::"
                                    + column.typeOn(LOCAL) + " AS " + name
                            : name;
                })
                .collect(joining(", ", "SELECT ", " FROM " + LOCAL.name(table)));
    }

    @Override
    public synchronized boolean accept(Row row) {
        DuckDBAppender target = requireNonNull(appender);
        try {
            target.beginRow();
            for (int i = 0; i < types.size(); i++) {
                append(target, types.get(i), row.get(i));
            }
            target.endRow();
            return true;
        } catch (SQLException e) {
            throw LocalSession.explain(e);
        }
    }

    private void append(DuckDBAppender target, String type, @Nullable Object value) throws SQLException {
        if (value == null) {
            target.appendNull();
            return;
        }
        switch (type) {
            case "VARCHAR", "JSON" -> target.append((String) value);
            case "BLOB" -> target.append((byte[]) value);
            case "BOOLEAN" -> target.append((Boolean) value);
            case "TINYINT" -> target.append(((Long) value).byteValue());
            case "SMALLINT" -> target.append(((Long) value).shortValue());
            case "INTEGER" -> target.append(Math.toIntExact((Long) value));
            case "BIGINT" -> target.append((Long) value);
            case "FLOAT" -> target.append((Float) value);
            case "DOUBLE" -> target.append((Double) value);
            case "DATE" -> target.append((LocalDate) value);
            case "TIMESTAMP" -> target.append(toMicroseconds((LocalDateTime) value));
            default -> {
                if (value instanceof BigDecimal decimal) {
                    target.append(fitted(decimal, type));
                } else {
                    target.append(
                            type.contains("DECIMAL(") && !type.matches("(?s).*\\bJSON\\b(?!\").*")
                                    ? NestedJson.withNumbersAsStrings((String) value)
                                    : (String) value);
                }
            }
        }
    }

    private static BigDecimal fitted(BigDecimal decimal, String type) {
        if (decimal.precision() > 38) {
            throw new Failure("The number " + decimal
                    + " has more than 38 digits, the most that a table holds. Cast its column to text.");
        }
        return decimal.setScale(Integer.parseInt(type.substring(type.indexOf(',') + 1, type.length() - 1)));
    }

    private LocalDateTime toMicroseconds(LocalDateTime time) {
        LocalDateTime cut = time.truncatedTo(ChronoUnit.MICROS);
        if (!roundedTimes && !cut.equals(time)) {
            roundedTimes = true;
            progress.warn(
                    "Times such as " + time + " are kept to the microsecond. Cast them to text to keep every digit.");
        }
        return cut;
    }

    /** Writes out the rows so far. Closing would try that too, but hides a failure. */
    public synchronized void flush() {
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
