package forager.core.data;

import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;

public interface RowSink {
    RowSink DISCARD = row -> true;

    default void start(List<Column> columns) throws IOException {}

    /** Returns false to stop fetching. */
    boolean accept(Row row) throws IOException;

    @FunctionalInterface
    interface Start {
        void with(List<Column> columns) throws IOException;
    }

    static RowSink of(Start start, RowSink rows) {
        return new RowSink() {
            @Override
            public void start(List<Column> columns) throws IOException {
                start.with(columns);
            }

            @Override
            public boolean accept(Row row) throws IOException {
                return rows.accept(row);
            }
        };
    }

    /** A sink that passes the rows on to this one, under other names or types. */
    default RowSink withColumns(UnaryOperator<Column> change) {
        return of(columns -> start(columns.stream().map(change).toList()), this);
    }
}
