package forager.feature.cube;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.filter.TimeSpan;
import forager.core.job.BadRequest;
import forager.core.sql.SqlDialect;
import forager.feature.pack.Fragments;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Writes fields and filters in one dialect, so that every engine finds the same rows.
 *
 * @param names gives the expression for a column
 */
record RowSql(SqlDialect dialect, Fragments fragments, Function<Column, String> names) {
    private static final Pattern PLAIN_TEXT = Pattern.compile("(?i)string|varchar");
    private static final Pattern NARROW_DECIMAL = Pattern.compile("(?i)decimal\\((1?\\d), ?(1[0-8]|\\d)\\)");
    private static final String LARGEST = SqlDialect.number(Double.MAX_VALUE);

    static RowSql of(SqlDialect dialect, Fragments fragments) {
        return new RowSql(dialect, fragments, column -> dialect.quoteIdentifier(column.name()));
    }

    String call(String fragment, String... arguments) {
        return fragments.call(fragment, dialect, arguments);
    }

    /** What has no kind of its own, such as a char or a UUID, becomes plain text. */
    String value(Column column) {
        String name = names.apply(column);
        if (!isUsable(column)) {
            throw new BadRequest(column.name() + " is " + column.type()
                    + ", which cannot be grouped, compared or measured. Explore a query that takes it apart.");
        }
        return column.kind() == Column.Kind.TEXT
                        && !PLAIN_TEXT.matcher(column.type()).matches()
                ? "cast(" + name + " AS string)"
                : name;
    }

    static boolean isUsable(Column column) {
        return column.kind() != Column.Kind.NESTED && column.kind() != Column.Kind.BINARY;
    }

    /** A year or a month is compared by its days, so it has no expression of its own. */
    String value(Field field) {
        String value = value(field.column());
        return field.part()
                .map(part -> switch (part) {
                    case YEAR, MONTH, DAY -> call("day_if_any", value);
                    case WEEKDAY -> call("weekday", call("day_if_any", value));
                    case HOUR -> call("hour_if_any", value);
                })
                .orElse(value);
    }

    /** A decimal becomes a double. */
    String approximate(Column column) {
        if (column.kind() != Column.Kind.DECIMAL) {
            return value(column);
        }
        return NARROW_DECIMAL.matcher(column.type()).matches()
                ? "cast(" + value(column) + " AS double)"
                : call("exact_double", value(column));
    }

    String isNan(Column column) {
        return call("is_nan", value(column));
    }

    /** Whether NaN has to be asked for by name to be the column's largest value. */
    boolean hasUnorderedNan(Column column) {
        return column.kind().isFloating() && dialect.has(SqlDialect.Trait.UNORDERED_NAN);
    }

    /** From 0 to 2^30 - 1. */
    String hash(List<Column> columns) {
        return "(" + call("even_hash", columns.stream().map(this::value).collect(joining(", "))) + " & 1073741823)";
    }

    /** True for one row in 2^shift. */
    String isDrawn(List<Column> columns, int shift) {
        return hash(columns) + " < " + (1L << (30 - shift));
    }

    String condition(Filter filter) {
        return filter.toSql(part -> part instanceof Filter.Test test ? Optional.of(test(test)) : Optional.empty());
    }

    private String test(Filter.Test test) {
        if (test instanceof Filter.Compare compare) {
            return compare.field().takesPeriods()
                    ? period(compare)
                    : compare.field().column().kind().isFloating() ? floating(compare) : plain(compare);
        }
        if (test instanceof Filter.Like like) {
            String text = value(like.field());
            return call("matches", like.anyCase() ? "lower(" + text + ")" : text, dialect.quoteLiteral(like.regex()));
        }
        Column column = test.field().column();
        return (isUsable(column) ? value(test.field()) : names.apply(column)) + " IS NULL";
    }

    private String plain(Filter.Compare compare) {
        Field field = compare.field();
        String literal = field.part().isPresent() || field.column().kind().isNumber()
                ? number(field.column(), new BigDecimal(compare.value()))
                : field.column().kind() == Column.Kind.BOOLEAN
                        ? String.valueOf(Boolean.parseBoolean(compare.value()))
                        : dialect.quoteLiteral(compare.value());
        return value(field) + " " + compare.operator().sign() + " " + literal;
    }

    /** A float holds 0.7 as a little less, and so must what it is compared with. */
    static String number(Column column, BigDecimal number) {
        return switch (column.kind()) {
            case FLOAT -> "cast(" + SqlDialect.number(number.doubleValue()) + " AS float)";
            case DOUBLE -> SqlDialect.number(number.doubleValue());
            default -> number.stripTrailingZeros().toPlainString();
        };
    }

    private String floating(Filter.Compare compare) {
        Column column = compare.field().column();
        String value = value(column);
        Filter.Operator operator = compare.operator();
        String special = switch (compare.value()) {
            case "NaN" -> isNan(column);
            case "Infinity" -> "(" + value + " > " + LARGEST + " AND NOT " + isNan(column) + ")";
            case "-Infinity" -> "(" + value + " < -" + LARGEST + " AND NOT " + isNan(column) + ")";
            default -> "";
        };
        if (!special.isEmpty()) {
            return operator == Filter.Operator.EQUAL ? special : "NOT " + special;
        }
        if (!hasUnorderedNan(column) || operator == Filter.Operator.EQUAL || operator == Filter.Operator.UNEQUAL) {
            return plain(compare);
        }
        return "(" + plain(compare)
                + (operator == Filter.Operator.MORE || operator == Filter.Operator.AT_LEAST ? " OR " : " AND NOT ")
                + isNan(column) + ")";
    }

    private String period(Filter.Compare compare) {
        Field field = compare.field();
        TimeSpan span = TimeSpan.parse(compare.value())
                .orElseThrow(() -> new BadRequest(
                        field + " cannot be filtered by " + compare.value() + ". Show it as a time series."));
        String fromStart = notBefore(field, span.start());
        String fromEnd = notBefore(field, span.end());
        return switch (compare.operator()) {
            case EQUAL -> "(" + fromStart + " AND NOT " + fromEnd + ")";
            case UNEQUAL -> "(NOT " + fromStart + " OR " + fromEnd + ")";
            case LESS -> "NOT " + fromStart;
            case AT_MOST -> "NOT " + fromEnd;
            case MORE -> fromEnd;
            case AT_LEAST -> fromStart;
        };
    }

    private String notBefore(Field field, LocalDateTime moment) {
        boolean days = field.part().isPresent() || field.column().kind() == Column.Kind.DATE;
        LocalDate day = moment.minusNanos(1).toLocalDate().plusDays(1);
        // Hive has no literal for the year 10000.
        if ((days ? day.getYear() : moment.getYear()) > 9999) {
            return "(" + value(field) + (days ? " > DATE '9999-12-31')" : " > TIMESTAMP '9999-12-31 23:59:59.999999')");
        }
        return "(" + value(field)
                + (days
                        ? " >= DATE '" + day
                        : " >= TIMESTAMP '" + Row.of(moment).text(0)) + "')";
    }
}
