package forager.core.data;

import forager.core.job.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Rows held in memory. {@code cutOff} says that there were more. */
public record Result(List<Column> columns, List<Row> rows, boolean cutOff) {
    /** @param declarations as {@link Column#listOf} takes them */
    public static Result of(String declarations, List<Row> rows) {
        return new Result(Column.listOf(declarations), rows, false);
    }

    public static <T> Result of(String declarations, Collection<T> items, Function<T, Row> toRow) {
        return of(declarations, items.stream().map(toRow).toList());
    }

    public int indexOf(String column) {
        return indexOf(columns, column);
    }

    public static int indexOf(List<Column> columns, String column) {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equalsIgnoreCase(column)) {
                return i;
            }
        }
        throw new Failure("The result has no column " + column + ". It has " + Column.listed(columns) + ".");
    }

    public List<String> firstColumn() {
        return rows.stream().map(row -> row.text(0)).toList();
    }

    public void sendTo(RowSink sink) throws IOException {
        sink.start(columns);
        for (Row row : rows) {
            if (!sink.accept(row)) {
                return;
            }
        }
    }

    public static final class Collector implements RowSink {
        private final int limit;
        private final List<Row> rows = new ArrayList<>();
        private List<Column> columns = List.of();
        private boolean cutOff;

        public Collector(int limit) {
            this.limit = limit;
        }

        @Override
        public void start(List<Column> resultColumns) {
            columns = resultColumns;
        }

        @Override
        public boolean accept(Row row) {
            cutOff = rows.size() == limit;
            return !cutOff && rows.add(row);
        }

        public Result result() {
            return new Result(columns, Collections.unmodifiableList(rows), cutOff);
        }
    }
}
