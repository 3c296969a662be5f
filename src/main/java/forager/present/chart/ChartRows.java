package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSource;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The rows behind a chart. There may be millions, so they are streamed, and read again when needed. */
record ChartRows(List<Column> columns, RowSource rows, Labels labels) {
    private Result shape() {
        return new Result(columns, List.of(), /* cutOff= */ false);
    }

    int indexOf(String name) {
        return Result.indexOf(columns, name);
    }

    Column column(String name) {
        return columns.get(indexOf(name));
    }

    int numberColumn(String name) {
        return Charts.numberColumn(shape(), name);
    }

    /** A column whose values can be placed along an axis. */
    int axisColumn(String name) {
        return column(name).kind().isTime() ? indexOf(name) : numberColumn(name);
    }

    boolean isContinuous(String name) {
        Column column = column(name);
        return (column.kind().isNumber() || column.kind().isTime())
                && !labels.byColumn().containsKey(column.name());
    }

    String label(Row row, int column) {
        return labels.of(shape(), row, column);
    }

    void forEach(Consumer<Row> action) {
        forEachWhile(row -> {
            action.accept(row);
            return true;
        });
    }

    /** Stops at the first row for which the action returns false. */
    void forEachWhile(Predicate<Row> action) {
        try {
            rows.sendTo(action::test);
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    Result all() {
        List<Row> all = new ArrayList<>();
        forEach(all::add);
        return new Result(columns, all, /* cutOff= */ false);
    }

    /** Of a column's finite positions. */
    DoubleSummaryStatistics extent(int column) {
        DoubleSummaryStatistics extent = new DoubleSummaryStatistics();
        forEach(row -> {
            if (Double.isFinite(row.position(column))) {
                extent.accept(row.position(column));
            }
        });
        return extent;
    }

    static String noteOnMissing(long rows) {
        return rows == 0 ? "" : " Not drawn, for lack of a value: " + Quantities.count(rows, "row") + ".";
    }
}
