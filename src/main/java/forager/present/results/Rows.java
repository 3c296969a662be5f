package forager.present.results;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Progress;
import java.util.List;

/** Rows that can be read in any order. */
public interface Rows {
    List<Column> columns();

    int size();

    /** Fewer than {@code count} at the end. */
    List<Row> read(int from, int count, Progress progress);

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
}
