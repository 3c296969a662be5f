package forager.warehouse;

import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;

public interface RowSink {
    RowSink DISCARD = row -> true;

    default void start(List<Column> columns) throws IOException {}

    /** Returns false to stop fetching. */
    boolean accept(Row row) throws IOException;

    /** A sink that passes the rows on to this one, under other names or types. */
    default RowSink withColumns(UnaryOperator<Column> change) {
        RowSink target = this;
        return new RowSink() {
            @Override
            public void start(List<Column> columns) throws IOException {
                target.start(columns.stream().map(change).toList());
            }

            @Override
            public boolean accept(Row row) throws IOException {
                return target.accept(row);
            }
        };
    }
}
