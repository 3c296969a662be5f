package forager.feature.dashboard;

import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.feature.cube.Amount;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of amounts as a result. A column with an estimate in it is text, so that no estimate can pass for a figure. */
final class AmountRows {
    private AmountRows() {}

    /** @param rows each has its keys, and then an {@link Amount} for each name */
    static Result of(List<Column> keys, List<String> names, List<Row> rows) {
        List<Column> columns = new ArrayList<>(keys);
        for (String name : names) {
            int index = columns.size();
            columns.add(new Column(
                    name,
                    typeOf(rows.stream()
                            .map(row -> (Amount) requireNonNull(row.get(index)))
                            .toList())));
        }
        List<Column.Kind> kinds = columns.stream().map(Column::kind).toList();
        List<Row> plain = rows.stream()
                .map(row -> Row.of(IntStream.range(0, columns.size())
                        .mapToObj(i -> row.get(i) instanceof Amount amount ? cell(amount, kinds.get(i)) : row.get(i))
                        .toArray()))
                .toList();
        return new Result(Column.withDistinctNames(columns), plain, /* cutOff= */ false);
    }

    private static String typeOf(List<Amount> amounts) {
        Optional<Object> any = amounts.stream()
                .flatMap(amount -> Stream.ofNullable(amount.value()))
                .findFirst();
        if (amounts.stream().anyMatch(Amount::estimated)) {
            return "string";
        }
        Object value = any.orElse(0.0);
        if (value instanceof BigDecimal decimal) {
            return "decimal(38," + decimal.scale() + ")";
        }
        return value instanceof Long
                ? "bigint"
                : value instanceof Double
                        ? "double"
                        : value instanceof Float ? "float" : value instanceof Boolean ? "boolean" : "string";
    }

    private static @Nullable Object cell(Amount amount, Column.Kind kind) {
        return amount.estimated()
                ? FigureFormat.FULL.of(amount).full()
                : kind == Column.Kind.TEXT ? Row.of(amount.value()).textOrNull(0) : amount.value();
    }
}
