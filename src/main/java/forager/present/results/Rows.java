package forager.present.results;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.core.job.Progress;
import java.io.IOException;
import java.util.List;

/** Rows that can be read in any order. */
public interface Rows {
    List<Column> columns();

    int size();

    /** Fewer than {@code count} at the end. */
    List<Row> read(int from, int count, Progress progress);

    /** Sends some of the columns, by their index, of some of the rows. */
    default void send(List<Integer> wanted, int from, int count, RowSink sink, Progress progress) throws IOException {
        List<Row> rows = read(from, count, progress).stream()
                .map(row -> Row.of(wanted.stream().map(row::get).toArray()))
                .toList();
        new Result(wanted.stream().map(columns()::get).toList(), rows, /* cutOff= */ false).sendTo(sink);
    }

    /** The same rows with these columns, by their index. */
    default Rows select(List<Integer> wanted) {
        return new Selected(this, wanted);
    }

    /** Frees what the rows take up. */
    default void release() {}

    static Rows of(Result result) {
        return new InMemory(result.columns(), result.rows());
    }

    /** Rows that take no time to read. */
    record InMemory(List<Column> columns, List<Row> rows) implements Rows {
        @Override
        public int size() {
            return rows.size();
        }

        @Override
        public List<Row> read(int from, int count, Progress progress) {
            return rows.subList(from, Math.min(rows.size(), from + count));
        }
    }

    record Selected(Rows whole, List<Integer> wanted) implements Rows {
        @Override
        public List<Column> columns() {
            return wanted.stream().map(whole.columns()::get).toList();
        }

        @Override
        public int size() {
            return whole.size();
        }

        @Override
        public List<Row> read(int from, int count, Progress progress) {
            Result.Collector rows = new Result.Collector(count);
            try {
                whole.send(wanted, from, count, rows, progress);
            } catch (IOException e) {
                throw Failure.from(e);
            }
            return rows.result().rows();
        }
    }
}
