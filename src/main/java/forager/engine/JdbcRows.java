package forager.engine;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves a driver's rows into a sink. */
public final class JdbcRows {
    @FunctionalInterface
    public interface ValueReader {
        @Nullable
        Object read(int index, Column.Kind kind) throws SQLException;
    }

    /** Moves on to the next row, if there is one. */
    @FunctionalInterface
    public interface Cursor {
        boolean next() throws SQLException;
    }

    @FunctionalInterface
    public interface TypeNames {
        /** @param column counted from 1 */
        String of(int column) throws SQLException;
    }

    private JdbcRows() {}

    public static List<Column> columnsOf(ResultSet rows) throws SQLException {
        ResultSetMetaData metadata = rows.getMetaData();
        return columnsOf(metadata, metadata::getColumnTypeName);
    }

    public static List<Column> columnsOf(ResultSetMetaData metadata, TypeNames types) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= metadata.getColumnCount(); i++) {
            String type = types.of(i);
            if (type.equals("decimal")) {
                type += "(" + metadata.getPrecision(i) + "," + metadata.getScale(i) + ")";
            }
            columns.add(new Column(metadata.getColumnLabel(i), type));
        }
        return columns;
    }

    public static void all(Cursor rows, List<Column> columns, ValueReader reader, RowSink sink, Progress progress)
            throws SQLException {
        Column.Kind[] kinds = columns.stream().map(Column::kind).toArray(Column.Kind[]::new);
        try {
            boolean more = rows.next();
            progress.checkCancelled();
            sink.start(Column.withDistinctNames(columns));
            for (long fetched = 1; more; more = rows.next(), fetched++) {
                progress.checkCancelled();
                @Nullable Object[] values = new Object[kinds.length];
                for (int i = 0; i < values.length; i++) {
                    values[i] = reader.read(i, kinds[i]);
                }
                if (!sink.accept(Row.of(values))) {
                    return;
                }
                if (fetched % 10_000 == 0) {
                    progress.detail(Quantities.count(fetched, "row") + " fetched");
                }
            }
            // A cancelled stream can look like one that has ended.
            progress.checkCancelled();
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }
}
