package forager.core.sql;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSink;
import java.util.List;

/** Runs statements one at a time, for one job. */
public interface SqlRunner {
    SqlDialect dialect();

    /** Streams the statement's rows to the sink. A statement that has no result never starts it. */
    void run(String sql, RowSink sink);

    default void execute(String sql) {
        run(sql, RowSink.DISCARD);
    }

    /** For results known to be small. */
    default Result query(String sql) {
        return query(sql, Integer.MAX_VALUE);
    }

    default Result query(String sql, int limit) {
        Result.Collector collector = new Result.Collector(limit);
        run(sql, collector);
        return collector.result();
    }

    /** For a query that gives exactly one row. */
    default Row row(String sql) {
        return query(sql).rows().get(0);
    }

    /** @param rows what goes after FROM */
    default long count(String rows) {
        return row("SELECT count(*) FROM " + rows).count(0);
    }

    /** The rows, then each column's values that are not NULL. */
    default List<Long> counts(List<Column> columns, String rows) {
        return row("SELECT " + dialect().counts(columns) + " FROM " + rows).counts();
    }

    /** Whether the server has a value for one of its own variables, such as {@code env:HOME}. */
    default boolean hasVariable(String name) {
        return false;
    }
}
