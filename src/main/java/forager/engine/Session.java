package forager.engine;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import java.util.List;

/** Runs statements one at a time, on behalf of one job. */
public interface Session extends AutoCloseable {
    SqlDialect dialect();

    /** Streams the statement's rows to the sink. A statement that has no result never starts it. */
    void run(String sql, RowSink sink);

    /** For a query whose columns are known with their whole types, which a result from Hive does not carry. */
    default void run(String query, List<Column> columns, RowSink sink) {
        run(query, RowSink.of(sent -> sink.start(columns), sink));
    }

    Catalog catalog();

    TableWriter writer();

    default void execute(String sql) {
        run(sql, RowSink.DISCARD);
    }

    /** For one of Hive's settings that the work can do without. A secured server refuses most. */
    default void setIfAllowed(String assignment) {
        try {
            execute("SET " + assignment);
        } catch (Failure refused) {
            // A lost connection shows again in the next statement.
        }
    }

    /** For results known to be small. */
    default Result query(String sql) {
        return query(sql, Integer.MAX_VALUE);
    }

    /** For a query that gives exactly one row. */
    default Row row(String sql) {
        return query(sql).rows().get(0);
    }

    default Result query(String sql, int limit) {
        Result.Collector collector = new Result.Collector(limit);
        run(sql, collector);
        return collector.result();
    }

    @Override
    void close();
}
