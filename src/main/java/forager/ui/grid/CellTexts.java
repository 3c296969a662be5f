package forager.ui.grid;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.present.chart.Labels;
import forager.present.results.ColumnFormat;
import forager.present.results.NumberDisplay;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;

/** What a grid's cells say. A column's format is chosen when it first comes into sight, from the first rows. */
final class CellTexts {
    private static final int LONGEST_SHOWN = 300;
    private static final Pattern LINE_BREAK = Pattern.compile("\\R");

    /** Goes up when texts that were given out no longer hold. */
    final IntegerProperty revision = new SimpleIntegerProperty();

    private final Result shape;
    private final Labels labels;
    private final Map<Integer, NumberDisplay> displays = new HashMap<>();
    private final Map<Integer, ColumnFormat> formats = new HashMap<>();
    private List<Row> firstRows = List.of();

    CellTexts(List<Column> columns, Labels labels) {
        this.shape = new Result(columns, List.of(), /* cutOff= */ false);
        this.labels = labels;
    }

    /** Only the first that are offered count, so that a sort or a filter does not change the columns' looks. */
    void offer(List<Row> rows) {
        if (firstRows.isEmpty() && !rows.isEmpty()) {
            firstRows = rows;
            formats.clear();
            revise();
        }
    }

    private void revise() {
        revision.set(revision.get() + 1);
    }

    /** Not one that stands for a label, such as a month's. */
    boolean isNumber(int column) {
        Column source = shape.columns().get(column);
        return source.kind().isNumber() && !labels.byColumn().containsKey(source.name());
    }

    NumberDisplay display(int column) {
        return displays.getOrDefault(column, NumberDisplay.READABLE);
    }

    void display(List<Integer> columns, NumberDisplay display) {
        for (int column : columns) {
            displays.put(column, display);
            formats.remove(column);
        }
        revise();
    }

    /** Percent is then only for the columns that can hold fractions. */
    void displayAll(NumberDisplay display) {
        display(
                IntStream.range(0, shape.columns().size())
                        .filter(column -> display != NumberDisplay.PERCENT
                                || holdsFractions(shape.columns().get(column)))
                        .boxed()
                        .toList(),
                display);
    }

    private static boolean holdsFractions(Column column) {
        return column.kind().isFloating()
                || (column.kind() == Column.Kind.DECIMAL
                        && !column.dataType().canonical().endsWith(",0)"));
    }

    private ColumnFormat format(int column) {
        return formats.computeIfAbsent(
                column,
                index -> ColumnFormat.of(
                        shape.columns().get(index),
                        firstRows,
                        index,
                        isNumber(index) ? display(index) : NumberDisplay.EXACT));
    }

    String text(Row row, int column) {
        ColumnFormat fitting = format(column).fitting(row.get(column));
        if (!fitting.equals(formats.put(column, fitting))) {
            revise();
        }
        String shown = oneLine(row.get(column) == null ? "NULL" : fitting.text(row, column));
        return labels.find(shape, row, column)
                .map(label -> shown + "  (" + label + ")")
                .orElse(shown);
    }

    /** With every digit, but cut short if it is long. */
    static String exact(Row row, int column) {
        return row.get(column) == null ? "NULL" : cut(row.text(column));
    }

    private static String cut(String text) {
        return text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "…" : text;
    }

    static String oneLine(String text) {
        return LINE_BREAK.matcher(cut(text)).replaceAll("↵");
    }

    /** The length of the column's longest text in the first rows. */
    int longest(int column) {
        return firstRows.stream()
                .mapToInt(row -> text(row, column).length())
                .max()
                .orElse(0);
    }
}
