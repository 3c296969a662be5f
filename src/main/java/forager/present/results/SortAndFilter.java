package forager.present.results;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a grid sorts and filters its rows.
 *
 * @param filter conditions such as {@code fare > 10 and vendor is not null}; any other text is looked for in every column
 */
public record SortAndFilter(Optional<Sort> sort, String filter) {
    public static final SortAndFilter NONE = new SortAndFilter(Optional.empty(), "");

    private static final Pattern CONDITION =
            Pattern.compile("(?is)(.+?)\\s*(?:(<=|>=|<>|!=|=|<|>)\\s*(.*)|\\s(is\\s+(?:not\\s+)?null))");

    /** An "and", or a quoted value in which none counts. */
    private static final Pattern AND_OR_QUOTED =
            Pattern.compile("(?is)[=<>]\\s*+(['\"]).*?\\1(?=\\s++and\\s|$)|\\s++and\\s++");

    /** NULL comes last either way, and equal values keep their order. */
    public record Sort(int column, boolean descending) {}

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
        String marked = AND_OR_QUOTED.matcher(filter.strip()).replaceAll(found -> found.group(1) == null ? "\0" : "$0");
        List<Optional<String>> conditions = Stream.of(marked.split("\0", -1))
                .map(typed -> condition(typed, columns))
                .toList();
        if (conditions.stream().allMatch(Optional::isPresent)) {
            return conditions.stream().flatMap(Optional::stream).collect(joining(" AND "));
        }
        return IntStream.range(0, columns.size())
                .mapToObj(i -> "contains(lower(" + ResultStore.stored(i) + "), lower("
                        + DUCKDB.quoteLiteral(filter.strip()) + "))")
                .collect(joining(" OR "));
    }

    private static Optional<String> condition(String typed, List<Column> columns) {
        Matcher parts = CONDITION.matcher(typed);
        if (!parts.matches()) {
            return Optional.empty();
        }
        return Column.find(columns, parts.group(1)).map(column -> {
            String stored = ResultStore.stored(columns.indexOf(column));
            if (parts.group(4) != null) {
                return stored + " " + parts.group(4);
            }
            return comparison(
                    column, stored, parts.group(2), parts.group(3).replaceFirst("(?s)^(['\"])(.*)\\1$", "$2"));
        });
    }

    private static String comparison(Column column, String text, String operator, String value) {
        Column.Kind kind = column.kind();
        if (kind.isTime()) {
            if (!value.matches("\\d{4}(-\\d\\d(-\\d\\d( \\d\\d(:\\d\\d){0,2}(\\.\\d+)?)?)?)?")) {
                throw new BadRequest("Compare " + column.name() + " with a time such as 2013-01 or 2013-01-31 23:59.");
            }
            // A year after 9999 starts with a plus, which sorts before the digits.
            return "left(replace(" + text + ", '+', '~'), " + value.length() + ") " + operator + " "
                    + DUCKDB.quoteLiteral(value);
        }
        if (!kind.isNumber()) {
            return text + " " + operator + " " + DUCKDB.quoteLiteral(value);
        }
        if (!value.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?")) {
            throw new BadRequest("Compare " + column.name() + " with a number, such as 10 or 2.5.");
        }
        // Values that are equal as doubles are told apart in the column's own type.
        String exact = kind == Column.Kind.FLOAT || kind == Column.Kind.DOUBLE ? "DOUBLE" : DUCKDB.typeOf(column);
        return ("CASE WHEN %1$s::DOUBLE = %3$s::DOUBLE THEN coalesce(try_cast(%1$s AS %4$s) %2$s try_cast(%3$s AS %4$s), 0 %2$s 0)"
                        + " ELSE %1$s::DOUBLE %2$s %3$s::DOUBLE END")
                .formatted(text, operator, DUCKDB.quoteLiteral(value), exact);
    }
}
