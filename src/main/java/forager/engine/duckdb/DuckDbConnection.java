package forager.engine.duckdb;

import static forager.engine.Dialects.DUCKDB;
import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Threads;
import forager.core.sql.Redaction;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlRunner;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.engine.JdbcRows;
import forager.engine.MissingColumnException;
import forager.engine.MissingTableException;
import forager.engine.StatementRefusedException;
import forager.engine.StatementRefusedException.Reason;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBResultSetMetaData;
import org.duckdb.QueryProgress;
import org.duckdb.StatementReturnType;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection to DuckDB, with progress, cancel and exact values. */
public abstract sealed class DuckDbConnection implements SqlRunner, AutoCloseable permits LocalSession, ScratchDb {
    /** Closing a file's last connection writes it out, and must finish before the next one opens it. */
    private static final Object OPENING_AND_CLOSING = new Object();

    private static final Pattern MISSING_TABLE =
            Pattern.compile("Catalog Error: (?:Table|Schema) with name \"?(.+?)\"? does not exist");

    private static final Pattern MISSING_SCHEMA = Pattern.compile("No catalog \\+ schema named \"(.+?)\" found");
    private static final Pattern MISSING_COLUMN = Pattern.compile(
            "Binder Error: .*?(?:Referenced (?:update )?column|does not have a column (?:named|with name)) \"?([^\"\n]+?)(?:\"| not found)");
    private static final Pattern CANDIDATE = Pattern.compile("\"(?:[^\".]+\\.)?([^\"]+)\"");
    private static final DataType ZONED = new DataType.Scalar("TIMESTAMP WITH TIME ZONE");

    /** The driver takes infinity, the largest number that a type holds, for an ordinary time. */
    private static final Map<Object, Object> INFINITIES = infinities();

    private boolean inTransaction;
    final DuckDBConnection connection;
    final Progress progress;
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor(Threads.named("local"));

    DuckDbConnection(DuckDBConnection connection, Progress progress) throws SQLException {
        this.connection = connection;
        this.progress = progress;
        try (Statement statement = connection.createStatement()) {
            statement.execute(
                    "SET enable_progress_bar = true; SET enable_progress_bar_print = false; SET progress_bar_time = 0");
        }
    }

    private static Map<Object, Object> infinities() {
        Map<Object, Object> times = new HashMap<>();
        times.put(LocalDate.ofEpochDay(Integer.MAX_VALUE), LocalDate.MAX);
        times.put(LocalDate.ofEpochDay(-Integer.MAX_VALUE), LocalDate.MIN);
        for (ChronoUnit unit : List.of(ChronoUnit.MILLIS, ChronoUnit.MICROS, ChronoUnit.NANOS)) {
            times.put(LocalDate.EPOCH.atStartOfDay().plus(Long.MAX_VALUE, unit), LocalDateTime.MAX);
            times.put(LocalDate.EPOCH.atStartOfDay().minus(Long.MAX_VALUE, unit), LocalDateTime.MIN);
        }
        return times;
    }

    /** @param file empty for a database in memory */
    static DuckDBConnection connect(String file, Map<String, String> configuration) throws SQLException {
        Properties options = new Properties();
        options.putAll(configuration);
        options.put(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        options.put("autoinstall_known_extensions", "false");
        synchronized (OPENING_AND_CLOSING) {
            return (DuckDBConnection) requireNonNull(new DuckDBDriver().connect("jdbc:duckdb:" + file, options));
        }
    }

    @Override
    public SqlDialect dialect() {
        return DUCKDB;
    }

    @Override
    public void run(String sql, RowSink sink) {
        if (sql.contains(HiveHash.NAME)) {
            try {
                HiveHash.register(connection);
            } catch (SQLException e) {
                throw explain(e);
            }
        }
        SqlStatement statement = SqlStatement.of(sql, DUCKDB);
        if (statement.isQuery()) {
            runQuery(sql, sink);
            return;
        }
        inTransaction = statement.beginsTransaction() || (inTransaction && !statement.endsTransaction());
        send(sql, sink);
        if (statement.kind() == StatementKind.SETTING) {
            // A later statement's error may show its value.
            Redaction.of(sql, DUCKDB).addSecretsTo(progress.secrets());
            settingMade(sql, statement);
        }
    }

    void settingMade(String sql, SqlStatement statement) {}

    /**
     * The driver reports an error in the middle of a stream as the end of the rows. The error does abort the transaction,
     * though, so a query always runs in one, which is tested afterwards.
     */
    private void runQuery(String sql, RowSink sink) {
        boolean own = !inTransaction;
        if (own) {
            send("BEGIN", RowSink.DISCARD);
        }
        boolean whole = false;
        try {
            send(sql, sink);
            whole = isTransactionAlive();
        } finally {
            String ending = whole ? "COMMIT" : "ROLLBACK";
            if (own) {
                progress.shielded(() -> send(ending, RowSink.DISCARD));
            }
        }
        if (!whole) {
            if (own) {
                // Run with no stream, it fails in its own words.
                send("EXPLAIN ANALYZE " + sql, RowSink.DISCARD);
            }
            throw new Failure("The query failed after its first rows, so the result is incomplete.");
        }
    }

    private boolean isTransactionAlive() {
        try (Statement statement = connection.createStatement()) {
            return statement.execute("SELECT 1");
        } catch (SQLException aborted) {
            return false;
        }
    }

    private void send(String sql, RowSink sink) {
        progress.checkCancelled();
        try (DuckDBPreparedStatement statement = (DuckDBPreparedStatement) connection.prepareStatement(sql)) {
            Future<?> watching =
                    watcher.scheduleWithFixedDelay(() -> watch(statement), 100, 100, TimeUnit.MILLISECONDS);
            try {
                if (statement.execute()
                        && ((DuckDBResultSetMetaData) statement.getMetaData()).getReturnType()
                                == StatementReturnType.QUERY_RESULT) {
                    fetch(sql, statement, sink);
                }
            } finally {
                watching.cancel(false);
            }
        } catch (SQLException e) {
            progress.checkCancelled();
            Redaction.of(sql, DUCKDB).addSecretsTo(progress.secrets());
            throw explain(e);
        }
    }

    private void fetch(String sql, DuckDBPreparedStatement statement, RowSink sink) throws SQLException {
        try (ResultSet rows = statement.getResultSet()) {
            List<Column> columns = JdbcRows.columnsOf(rows);
            // CHECKPOINT and its like answer with this column and no rows.
            if (!columns.equals(Column.listOf("Success BOOLEAN"))
                    || SqlStatement.of(sql, DUCKDB).isQuery()) {
                List<DataType> types = columns.stream().map(Column::dataType).toList();
                JdbcRows.all(rows::next, columns, (i, kind) -> read(rows, i + 1, kind, types.get(i)), sink, progress);
            }
        }
    }

    private void watch(DuckDBPreparedStatement statement) {
        try {
            if (progress.mustStop()) {
                statement.cancel();
            }
            QueryProgress state = statement.getQueryProgress();
            if (state != null && state.getPercentage() >= 0) {
                progress.advance(state.getPercentage() / 100);
            }
        } catch (SQLException closed) {
            // The statement ended between two looks.
        }
    }

    private static @Nullable Object read(ResultSet rows, int column, Column.Kind kind, DataType type)
            throws SQLException {
        Object value = switch (kind) {
            case TEXT -> type.equals(ZONED) ? zoned(rows, column) : rows.getString(column);
            case BOOLEAN -> rows.getBoolean(column);
            case INTEGER -> rows.getLong(column);
            case FLOAT -> rows.getFloat(column);
            case DOUBLE -> rows.getDouble(column);
            case DECIMAL -> rows.getBigDecimal(column);
            // Asked for a LocalDate, the driver passes it through java.sql.Date, whose calendar is Julian and has no
            // BC.
            case DATE -> withInfinity(rows.getObject(column));
            case TIMESTAMP -> withInfinity(timestamp(rows, column));
            case BINARY -> rows.getBytes(column);
            case NESTED -> {
                String text = rows.getString(column);
                yield text == null ? null : NestedText.toJson(text, type);
            }
        };
        return rows.wasNull() ? null : value;
    }

    private static @Nullable String zoned(ResultSet rows, int column) throws SQLException {
        long micros = rows.getLong(column);
        return micros == Long.MAX_VALUE ? "infinity" : micros == -Long.MAX_VALUE ? "-infinity" : rows.getString(column);
    }

    private static @Nullable LocalDateTime timestamp(ResultSet rows, int column) throws SQLException {
        try {
            return rows.getObject(column, LocalDateTime.class);
        } catch (DateTimeException e) {
            throw new Failure(
                    "DuckDB's driver cannot give the infinity in "
                            + rows.getMetaData().getColumnLabel(column)
                            + " as a TIMESTAMP_S. Cast the column to TIMESTAMP.",
                    e);
        }
    }

    private static @Nullable Object withInfinity(@Nullable Object time) {
        return time == null ? null : INFINITIES.getOrDefault(time, time);
    }

    static Failure explain(SQLException e) {
        String message = String.valueOf(e.getMessage());
        if (message.contains("Invalid Input Error: " + DuckDbSql.REFUSAL)) {
            return new Failure(message.split(DuckDbSql.REFUSAL, 2)[1], e);
        }

        Matcher missing = MISSING_TABLE.matcher(message);
        if (missing.find()) {
            return new MissingTableException(
                    missing.group(1), "There is no table " + missing.group(1) + " on Local.", e);
        }
        Matcher schema = MISSING_SCHEMA.matcher(message);
        if (schema.find()) {
            return new MissingTableException(
                    schema.group(1), "There is no database " + schema.group(1) + " on Local.", e);
        }
        Matcher column = MISSING_COLUMN.matcher(message);
        if (column.find()) {
            List<String> candidates = message.lines()
                    .filter(line -> line.startsWith("Candidate bindings:") || line.startsWith("Did you mean:"))
                    .flatMap(line -> CANDIDATE.matcher(line).results())
                    .map(found -> found.group(1))
                    .toList();
            return new MissingColumnException(column.group(1), candidates, message.strip(), e);
        }
        return new StatementRefusedException(
                message.contains("Out of Memory Error") ? Reason.OUT_OF_MEMORY : Reason.OTHER, message.strip(), e);
    }

    @Override
    public void close() {
        watcher.shutdownNow();
        synchronized (OPENING_AND_CLOSING) {
            try {
                connection.close();
            } catch (SQLException e) {
                throw explain(e);
            }
        }
    }
}
