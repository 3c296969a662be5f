package forager.warehouse;

import java.io.IOException;
import java.util.List;

public interface RowSink {
    RowSink DISCARD = row -> true;

    default void start(List<Column> columns) throws IOException {}

    /** Returns false to stop fetching. */
    boolean accept(Row row) throws IOException;
}
