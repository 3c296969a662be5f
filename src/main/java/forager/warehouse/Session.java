package forager.warehouse;

import forager.script.Dialect;

/** Runs statements one at a time, on behalf of one job. */
public interface Session extends AutoCloseable {
    Dialect dialect();

    /** Streams the statement's rows to the sink. A statement that has no result never starts it. */
    void run(String sql, RowSink sink);

    Catalog catalog();

    TableWriter writer();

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

    @Override
    void close();
}
