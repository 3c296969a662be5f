package forager.engine.duckdb;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.home.PendingFile;
import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Threads;
import forager.core.sql.Redaction;
import forager.core.sql.SqlDialect;
import forager.engine.Catalog;
import forager.engine.JdbcRows;
import forager.engine.MissingTableException;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.TableWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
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

public final class DuckDbSession implements Session {
    /** Closing a file's last connection writes it out, and must finish before the next one opens it. */
    private static final Object OPENING_AND_CLOSING = new Object();

    private static final Pattern MISSING_TABLE =
            Pattern.compile("Catalog Error: (?:Table|Schema) with name \"?(.+?)\"? does not exist");

    private static final Pattern QUERY =
            Pattern.compile("(?i)[\\s(]*(select|with|from|values|table|pivot|unpivot|execute)\\b");
    private static final Pattern TRANSACTION =
            Pattern.compile("(?i)\\s*(?:(begin|start)|commit|end|rollback|abort)\\b");

    private static final Pattern VARIABLE = Pattern.compile("(?i)\\s*set\\s+variable\\s+\"?(\\w+)");
    private static final Pattern SETTING = Pattern.compile("(?i)\\s*(set|reset|use)\\b");

    private static final DataType ZONED = new DataType.Scalar("TIMESTAMP WITH TIME ZONE");
    private static final String REFUSAL = "Forager refuses: ";

    /** The driver takes infinity, the largest number that a type holds, for an ordinary time. */
    private static final Map<Object, Object> INFINITIES = infinities();

    private List<String> settings = new ArrayList<>();
    private boolean inTransaction;
    private final DuckDBConnection connection;
    private final Progress progress;
    private final ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor(Threads.named("local"));

    /** @param file empty for a database in memory */
    DuckDbSession(String file, Map<String, String> configuration, Progress progress) throws SQLException {
        this(connect(file, configuration), progress);
    }

    private DuckDbSession(DuckDBConnection connection, Progress progress) throws SQLException {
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

    private static DuckDBConnection connect(String file, Map<String, String> configuration) throws SQLException {
        Properties options = new Properties();
        options.putAll(configuration);
        options.put(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        options.put("autoinstall_known_extensions", "false");
        synchronized (OPENING_AND_CLOSING) {
            return (DuckDBConnection) requireNonNull(new DuckDBDriver().connect("jdbc:duckdb:" + file, options));
        }
    }

    /** The same database, for another job. It lasts until the last session on it is closed. */
    public DuckDbSession another(Progress othersProgress) {
        try {
            return new DuckDbSession(connection.duplicate(), othersProgress);
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    /** An engine of its own, for work on files. It leaves the Local warehouse free. */
    public static DuckDbSession scratch(ScratchFolder scratch, Progress progress) {
        return scratch(scratch, "2GB", progress);
    }

    /** @param memory past this much, its tables spill into the scratch folder */
    public static DuckDbSession scratch(ScratchFolder scratch, String memory, Progress progress) {
        try {
            return new DuckDbSession(
                    "", Map.of("temp_directory", scratch.file("spilled").toString(), "memory_limit", memory), progress);
        } catch (SQLException e) {
            throw new Failure("Cannot start DuckDB: " + e.getMessage(), e);
        }
    }

    /** Names exactly this file to read_csv or read_parquet, which take patterns. */
    public static String fileToRead(Path file) {
        return SqlDialect.LOCAL.quoteLiteral(file.toAbsolutePath().toString().replaceAll("[*?\\[]", "[$0]"));
    }

    public static String parquet(Path file) {
        return "read_parquet(" + fileToRead(file) + ", hive_partitioning = false)";
    }

    /** For a scan of several files, one for each of these partitions: the end of a select list that gives each row its file's. */
    public static String partitionOfFile(List<Partition> partitions) {
        StringBuilder select = new StringBuilder();
        for (int i = 0; i < partitions.get(0).values().size(); i++) {
            int key = i;
            Column column = partitions.get(0).values().get(key).column();
            String values = partitions.stream()
                    .map(each -> SqlDialect.LOCAL.quoteLiteral(
                            requireNonNull(each.values().get(key).text())))
                    .collect(joining(", "));
            select.append(", ([%s]::%s[])[file_index::BIGINT + 1] AS %s"
                    .formatted(
                            values, column.typeOn(SqlDialect.LOCAL), SqlDialect.LOCAL.quoteIdentifier(column.name())));
        }
        return select.toString();
    }

    /** Each thread holds a few blocks of every column that it writes, and those cannot spill to disk. For a scratch engine only. */
    public void makeRoomFor(int columns) {
        if (columns > 300) {
            execute("SET memory_limit = '" + (2000 + 3 * columns) + "MB'");
            execute("SET threads = 1");
        }
    }

    public void writeParquet(String query, Path file) {
        writeParquet(query, file, true);
    }

    /**
     * @param portable false for a file that only goes into a table on Local. Compressing that is not worth the time, and each of
     *     its row groups leaves a stub in the table. Where those are many, DuckDB writes the table again to merge them.
     */
    public void writeParquet(String query, Path file, boolean portable) {
        execute("COPY (" + query + ") TO "
                + SqlDialect.LOCAL.quoteLiteral(file.toAbsolutePath().toString())
                + " (FORMAT parquet, USE_TMP_FILE false"
                + (portable ? ")" : ", COMPRESSION uncompressed, WRITE_BLOOM_FILTER false, ROW_GROUP_SIZE 500000)"));
    }

    /** The file appears only when it is whole. */
    public void writeCsv(String query, Path file) throws IOException {
        try (PendingFile pending = new PendingFile(file)) {
            execute("COPY (" + query + ") TO "
                    + SqlDialect.LOCAL.quoteLiteral(pending.path().toString())
                    + " (FORMAT csv, HEADER, USE_TMP_FILE false)");
            pending.publish();
        }
    }

    /** A new table that takes rows from any warehouse. */
    public Appender append(String table) {
        return new Appender(this, connection, table, progress);
    }

    @Override
    public SqlDialect dialect() {
        return SqlDialect.LOCAL;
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
        if (QUERY.matcher(sql).lookingAt()) {
            runQuery(sql, sink);
            return;
        }
        Matcher boundary = TRANSACTION.matcher(sql);
        if (boundary.lookingAt()) {
            inTransaction = boundary.group(1) != null;
        }
        send(sql, sink);
        if (SETTING.matcher(sql).lookingAt()) {
            // A later statement's error may show its value.
            Redaction.of(sql, SqlDialect.LOCAL).addSecretsTo(progress.secrets());
            settings.add(repeatable(sql));
        }
    }

    /** A variable is set again to its value, not to its expression, which might give another. */
    private String repeatable(String setting) {
        Matcher variable = VARIABLE.matcher(setting);
        if (!variable.lookingAt()) {
            return setting;
        }
        String name = SqlDialect.LOCAL.quoteLiteral(variable.group(1));
        Row value = query("SELECT getvariable(" + name + ")::VARCHAR, typeof(getvariable(" + name + "))")
                .rows()
                .get(0);
        return "SET VARIABLE " + SqlDialect.LOCAL.quoteIdentifier(variable.group(1)) + " = "
                + (value.get(0) == null ? "NULL" : SqlDialect.LOCAL.quoteLiteral(value.text(0)) + "::" + value.text(1));
    }

    void noteSettingsIn(List<String> list) {
        settings = list;
    }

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
                    try (ResultSet rows = statement.getResultSet()) {
                        List<Column> columns = JdbcRows.columnsOf(rows);
                        // CHECKPOINT and its like answer with this column and no rows.
                        if (QUERY.matcher(sql).lookingAt()
                                || !columns.equals(List.of(new Column("Success", "BOOLEAN")))) {
                            List<DataType> types = columns.stream()
                                    .map(column -> DataType.parse(column.type()))
                                    .toList();
                            JdbcRows.all(
                                    rows::next,
                                    columns,
                                    (i, kind) -> read(rows, i + 1, kind, types.get(i)),
                                    sink,
                                    progress);
                        }
                    }
                }
            } finally {
                watching.cancel(false);
            }
        } catch (SQLException e) {
            progress.checkCancelled();
            Redaction.of(sql, SqlDialect.LOCAL).addSecretsTo(progress.secrets());
            throw explain(e);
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

    /** An expression that stops its query with a Failure. Its message, also an expression, reaches the user as it is. */
    public static String refusal(String message) {
        return "error('" + REFUSAL + "' || " + message + ")";
    }

    static Failure explain(SQLException e) {
        String message = String.valueOf(e.getMessage());
        if (message.contains("Invalid Input Error: " + REFUSAL)) {
            return new Failure(message.substring(message.indexOf(REFUSAL) + REFUSAL.length()), e);
        }

        Matcher missing = MISSING_TABLE.matcher(message);
        if (missing.find()) {
            return new MissingTableException("There is no table " + missing.group(1) + " on Local.", e);
        }
        return new Failure(message.strip(), e);
    }

    @Override
    public Catalog catalog() {
        return new LocalCatalog(this);
    }

    @Override
    public TableWriter writer() {
        return new LocalWriter(this, progress);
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
