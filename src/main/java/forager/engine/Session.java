package forager.engine;

import forager.core.data.Column;
import forager.core.data.RowSink;
import forager.core.sql.SqlRunner;
import java.util.List;

/** One job's use of a warehouse. */
public interface Session extends SqlRunner, AutoCloseable {

    /** For a query whose columns are known with their whole types, which a result from Hive does not carry. */
    default void run(String query, List<Column> columns, RowSink sink) {
        run(query, RowSink.of(sent -> sink.start(columns), sink));
    }

    Catalog catalog();

    TableWriter writer();

    /** For one of Hive's settings that the work can do without. A secured server refuses most, and other engines have none. */
    default void setIfAllowed(String assignment) {}

    @Override
    void close();
}
