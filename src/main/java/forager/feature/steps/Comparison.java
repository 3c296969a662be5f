package forager.feature.steps;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.Locale;
import java.util.Optional;

/** The tests of a filter. A value is checked against its column's type and quoted, so it never becomes SQL. */
public enum Comparison {
    EQUAL("is", "="),
    /** A row with no value is kept too. */
    NOT_EQUAL("is not", "<>"),
    LESS("is less than", "<"),
    AT_MOST("is at most", "<="),
    GREATER("is more than", ">"),
    AT_LEAST("is at least", ">="),
    BETWEEN("is from", ""),
    /** In any letter case. */
    CONTAINS("contains", ""),
    /** NULL, or empty text. */
    MISSING("has no value", ""),
    PRESENT("has a value", "");

    private final String words;
    private final String operator;

    Comparison(String words, String operator) {
        this.words = words;
        this.operator = operator;
    }

    public String words() {
        return words;
    }

    public int operands() {
        return this == BETWEEN ? 2 : this == MISSING || this == PRESENT ? 0 : 1;
    }

    String describe(String value, String upTo) {
        return words + (operands() > 0 ? " " + value : "") + (operands() > 1 ? " to " + upTo : "");
    }

    String toSql(Column column, String value, String upTo, SqlDialect dialect) {
        String name = dialect.quoteIdentifier(column.name());
        String present = column.kind() == Column.Kind.TEXT
                ? "coalesce(cast(" + name + " AS string), '') <> ''"
                : name + " IS NOT NULL";
        return switch (this) {
            case PRESENT -> present;
            case MISSING -> "NOT (" + present + ")";
            case CONTAINS -> {
                if (column.kind() != Column.Kind.TEXT) {
                    throw new Failure(column.name() + " is not text.");
                }
                yield "instr(lower(cast(" + name + " AS string)), lower(" + dialect.quoteLiteral(value) + ")) > 0";
            }
            case BETWEEN ->
                AT_LEAST.toSql(column, value, "", dialect) + " AND " + AT_MOST.toSql(column, upTo, "", dialect);
            case NOT_EQUAL -> "(" + name + " IS NULL OR " + compared(column, value, dialect) + ")";
            default -> compared(column, value, dialect);
        };
    }

    private String compared(Column column, String typed, SqlDialect dialect) {
        Relation.requirePlain(column);
        String value = typed.strip();
        String name = dialect.quoteIdentifier(column.name());
        Column.Kind kind = column.kind();
        if (kind.isTime()) {
            // A day stands for the whole of it, so that "at most the 31st" has that day's evening.
            boolean day = value.length() <= 10;
            return (day && kind == Column.Kind.TIMESTAMP
                            ? "substr(cast(" + name + " AS string), 1, 10)"
                            : "cast(" + name + " AS " + (day ? "string" : "timestamp") + ")")
                    + " " + operator + " " + (day ? "" : "TIMESTAMP ") + dialect.quoteLiteral(time(value, column));
        }
        if (kind == Column.Kind.TEXT && value.matches("\\d{4}-\\d\\d-\\d\\d")) {
            // On Hive, Forager's own tables keep their times as text.
            return "CASE WHEN substr(%1$s, 11, 1) IN (' ', 'T') THEN substr(%1$s, 1, 10) ELSE %1$s END %2$s %3$s"
                    .formatted("cast(" + name + " AS string)", operator, dialect.quoteLiteral(value));
        }
        String literal = switch (kind) {
            case INTEGER, DECIMAL -> number(value);
            // A float holds 0.1 as a little more, and so must the value.
            case FLOAT, DOUBLE -> "cast(" + number(value) + " AS " + kind.name().toLowerCase(Locale.ROOT) + ")";
            case BOOLEAN ->
                Optional.of(value.toLowerCase(Locale.ROOT))
                        .filter(truth -> truth.matches("true|false"))
                        .orElseThrow(() -> new Failure(column.name() + " is either true or false."));
            default -> dialect.quoteLiteral(typed);
        };
        return name + " " + operator + " " + literal;
    }

    static String number(String typed) {
        if (!typed.strip().matches("[+-]?(\\d{1,19}(\\.\\d{0,18})?|\\.\\d{1,18})")) {
            throw new Failure("\"" + typed + "\" is not a number such as 12 or 2.5.");
        }
        BigDecimal number = new BigDecimal(typed.strip());
        return number.signum() < 0 ? "(" + number.toPlainString() + ")" : number.toPlainString();
    }

    private static String time(String value, Column column) {
        try {
            return Row.of((value.length() <= 10 ? Column.Kind.DATE : Column.Kind.TIMESTAMP).parse(value))
                    .text(0);
        } catch (DateTimeException e) {
            throw new Failure("Compare " + column.name() + " with a time such as 2013-01-31 or 2013-01-31 23:59.", e);
        }
    }
}
