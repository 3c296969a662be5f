package forager.engine.duckdb;

import static forager.engine.Dialects.DUCKDB;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.SqlRunner;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Fills a new DuckDB table from a stream of rows. They are all in it after {@link #flush()}. */
public final class Appender implements RowSink, AutoCloseable {
    private final SqlRunner session;
    private final DuckDBConnection connection;
    private final String table;
    private final Progress progress;
    private @Nullable DuckDBAppender appender;
    private List<StagedColumn> columns = List.of();

    Appender(SqlRunner session, DuckDBConnection connection, String table, Progress progress) {
        this.session = session;
        this.connection = connection;
        this.table = table;
        this.progress = progress;
    }

    @Override
    public synchronized void start(List<Column> sourceColumns) {
        columns = IntStream.range(0, sourceColumns.size())
                .mapToObj(i -> new StagedColumn(sourceColumns.get(i), i))
                .toList();
        session.execute("CREATE TABLE " + DUCKDB.quoteIdentifier(table) + " "
                + DUCKDB.declarations(columns.stream()
                        .flatMap(column -> column.stored().stream())
                        .toList()));
        try {
            appender = connection.createAppender(table);
            // Hive's rows arrive on another thread than the one that closes this. The methods are synchronized instead.
            appender.unsafeBreakThreadConfinement();
        } catch (SQLException e) {
            throw DuckDbConnection.explain(e);
        }
    }

    /** The query that gives the rows back, once they are all in. */
    public synchronized String query() {
        columns.stream()
                .filter(StagedColumn::keepsTimesAsText)
                .forEach(
                        column -> progress.warn(
                                "The times in " + column.name()
                                        + " are kept as text, because no timestamp type holds both nanoseconds and years outside 1678 to 2261."));
        return columns.stream()
                .map(column -> column.value() + " AS " + DUCKDB.quoteIdentifier(column.name()))
                .collect(joining(", ", "SELECT ", " FROM " + DUCKDB.quoteIdentifier(table)));
    }

    @Override
    public synchronized boolean accept(Row row) {
        DuckDBAppender target = requireNonNull(appender);
        try {
            target.beginRow();
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).append(target, row.get(i));
            }
            target.endRow();
            return true;
        } catch (SQLException e) {
            throw DuckDbConnection.explain(e);
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    /** Writes out the rows so far. Closing would try that too, but hides a failure. */
    public synchronized void flush() {
        try {
            requireNonNull(appender).flush();
        } catch (SQLException e) {
            throw DuckDbConnection.explain(e);
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (appender != null) {
                appender.close();
            }
        } catch (SQLException e) {
            throw DuckDbConnection.explain(e);
        }
    }
}
