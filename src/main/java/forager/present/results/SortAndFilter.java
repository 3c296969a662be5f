package forager.present.results;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a grid sorts and filters its rows.
 *
 * @param filter a {@link GridFilter}
 */
public record SortAndFilter(Optional<Sort> sort, String filter) {
    public static final SortAndFilter NONE = new SortAndFilter(Optional.empty(), "");

    /** NULL comes last either way, and equal values keep their order. */
    public record Sort(int column, boolean descending) {}

    /** What follows "rows"; empty for all of them, as they came. */
    public String describe(List<Column> columns) {
        return (filter.isBlank() ? "" : " " + GridFilter.parse(filter, columns).describe())
                + sort.map(by -> ", sorted by " + columns.get(by.column()).name()
                                + (by.descending() ? " descending" : ""))
                        .orElse("");
    }

    /** What follows FROM. */
    String toSql(List<Column> columns) {
        String order = sort.map(by -> keys(columns.get(by.column()), ResultStore.stored(by.column()))
                        .map(key -> key + (by.descending() ? " DESC" : "") + " NULLS LAST")
                        .collect(joining(", ", " ORDER BY ", ", rowid")))
                .orElse("");
        return (filter.isBlank() ? "" : " WHERE " + where(columns)) + order;
    }

    /** Within a day, a time's text sorts as the time does. Decimals that a double cannot tell apart are then compared exactly. */
    private static Stream<String> keys(Column column, String text) {
        return switch (column.kind()) {
            case INTEGER -> Stream.of(text + "::BIGINT");
            case FLOAT, DOUBLE -> Stream.of(text + "::DOUBLE");
            case DECIMAL -> Stream.of(text + "::DOUBLE", "try_cast(" + text + " AS " + DUCKDB.typeOf(column) + ")");
            case DATE, TIMESTAMP -> Stream.of("try_cast(ltrim(" + text + ", '+') AS DATE)", text);
            default -> Stream.of(text);
        };
    }

    private String where(List<Column> columns) {
        GridFilter typed = GridFilter.parse(filter, columns);
        String conditions = typed.conditions()
                .toSql(part -> part instanceof Filter.Test test
                        ? Optional.of(condition(
                                test,
                                ResultStore.stored(columns.indexOf(test.field().column()))))
                        : Optional.empty());
        String sought = DUCKDB.quoteLiteral(typed.sought());
        return typed.sought().isEmpty()
                ? conditions
                : IntStream.range(0, columns.size())
                        .mapToObj(i -> "contains(lower(" + ResultStore.stored(i) + "), lower(" + sought + "))")
                        .collect(joining(" OR ", conditions + " AND (", ")"));
    }

    private static String condition(Filter.Test test, String stored) {
        Field field = test.field();
        String day = "try_cast(left(" + stored + ", 10) AS DATE)";
        String text = field.part()
                .map(part -> switch (part) {
                    case YEAR, MONTH, DAY -> day + "::VARCHAR";
                    case WEEKDAY -> "isodow(" + day + ")";
                    case HOUR -> "try_cast(substr(" + stored + ", 12, 2) AS INTEGER)";
                })
                .orElse(stored);
        if (test instanceof Filter.Like like) {
            return "regexp_matches(" + (like.anyCase() ? "lower(" + text + ")" : text) + ", "
                    + DUCKDB.quoteLiteral(like.regex()) + ")";
        }
        if (!(test instanceof Filter.Compare compare)) {
            return text + " IS NULL";
        }
        return field.part().isPresent() && !field.takesPeriods()
                ? text + " " + compare.operator().sign() + " " + compare.value()
                : comparison(field, text, compare.operator().sign(), compare.value());
    }

    private static String comparison(Field field, String text, String operator, String value) {
        Column column = field.column();
        Column.Kind kind = column.kind();
        if (field.takesPeriods()) {
            String padded = value.contains(".")
                    ? "(%1$s || if(contains(%1$s, '.'), '', '.') || '000000000')".formatted(text)
                    : text;
            // A year after 9999 starts with a plus, which sorts before the digits.
            return "left(replace(" + padded + ", '+', '~'), " + value.length() + ") " + operator + " "
                    + DUCKDB.quoteLiteral(value);
        }
        if (!kind.isNumber()) {
            return text + " " + operator + " " + DUCKDB.quoteLiteral(value);
        }

        // Values that are equal as doubles are told apart in the column's own type.
        String exact = kind == Column.Kind.FLOAT || kind == Column.Kind.DOUBLE ? "DOUBLE" : DUCKDB.typeOf(column);
        return ("CASE WHEN %1$s::DOUBLE = %3$s::DOUBLE THEN coalesce(try_cast(%1$s AS %4$s) %2$s try_cast(%3$s AS %4$s), 0 %2$s 0)"
                        + " ELSE %1$s::DOUBLE %2$s %3$s::DOUBLE END")
                .formatted(text, operator, DUCKDB.quoteLiteral(value), exact);
    }
}
