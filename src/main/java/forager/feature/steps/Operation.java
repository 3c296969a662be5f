package forager.feature.steps;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.feature.pack.Template;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** How a new column is calculated from others. Each gives the same on every warehouse, and NULL where an input is NULL. */
public enum Operation {
    ADD("plus", true),
    SUBTRACT("minus", true),
    MULTIPLY("times", true),
    /** NULL for a division by zero. */
    DIVIDE("divided by", true),
    ROUND("rounded to places", true),
    JOIN("joined with", true),
    LENGTH("length", false),
    LOWER("lower case", false),
    UPPER("upper case", false),
    TRIM("trimmed", false),
    /** NULL for a text that is no number. */
    NUMBER("as a number", false),
    DAY("day", false),
    YEAR("year", false),
    MONTH("month", false),
    WEEKDAY("weekday", false),
    HOUR("hour", false);

    /** Only days that exist: Local fails on others, and Hive 3 carries them into the next month. */
    private static final String DAYS =
            "[0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)";

    private static final String LEAP_DAYS =
            "([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)-02-29";

    private static final String TIME_TEXT =
            "^(" + DAYS + "|" + LEAP_DAYS + ")([ T]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?Z?)?)?$";
    private static final String NUMBER_TEXT = "^ *[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)? *$";

    private final String words;
    private final boolean takesOperand;

    Operation(String words, boolean takesOperand) {
        this.words = words;
        this.takesOperand = takesOperand;
    }

    public String words() {
        return words;
    }

    public boolean takesOperand() {
        return takesOperand;
    }

    String describe(String column, String operand) {
        return takesOperand ? column + " " + words + " " + operand : column + ", " + words;
    }

    Relation.Value apply(Relation rows, Column column, String operand, boolean operandIsColumn) {
        Relation.requirePlain(column);
        SqlDialect dialect = rows.dialect();
        String name = dialect.quoteIdentifier(column.name());
        Optional<Column> other = takesOperand && operandIsColumn ? Optional.of(rows.column(operand)) : Optional.empty();
        return switch (this) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE -> arithmetic(column, other, operand, dialect);
            case ROUND -> {
                if (!operand.strip().matches("\\d") || operandIsColumn) {
                    throw new Failure("Round to 0 to 9 places.");
                }
                // Through a decimal, since the warehouses round a double's halves differently.
                String exact = dialect.tryCast(number(column, dialect), "decimal(38,12)");
                yield new Relation.Value("cast(round(" + exact + ", " + operand.strip() + ") AS double)", "double");
            }
            case JOIN ->
                new Relation.Value(
                        "(" + text(rows, column) + " || "
                                + other.map(each -> text(rows, each)).orElse(dialect.quoteLiteral(operand)) + ")",
                        "string");
            case LENGTH -> new Relation.Value("cast(length(" + text(rows, column) + ") AS int)", "int");
            case LOWER, UPPER, TRIM ->
                new Relation.Value(name().toLowerCase(Locale.ROOT) + "(" + text(rows, column) + ")", "string");
            case NUMBER ->
                new Relation.Value(
                        matching(rows, column, NUMBER_TEXT, rows.fragments().call("as_number", dialect, name)),
                        "double");
            case DAY, YEAR, MONTH, WEEKDAY, HOUR -> partOfTime(rows, column);
        };
    }

    private static String text(Relation rows, Column column) {
        if (column.kind() == Column.Kind.DOUBLE
                || column.kind() == Column.Kind.FLOAT
                || column.kind() == Column.Kind.NESTED) {
            throw new Failure(column.name() + " is " + column.type().toLowerCase(Locale.ROOT)
                    + ", which has no one spelling as text.");
        }
        return rows.fragments().text(column, rows.dialect());
    }

    /** For text, the value where it matches, and NULL elsewhere. */
    private static String matching(Relation rows, Column column, String pattern, String value) {
        SqlDialect dialect = rows.dialect();
        Map<String, String> values =
                Map.of("text", dialect.quoteIdentifier(column.name()), "pattern", dialect.quoteLiteral(pattern));
        String matches = new Template("@matches(${text}, ${pattern})", rows.fragments()).render(dialect, values);
        return column.kind() == Column.Kind.TEXT ? "CASE WHEN " + matches + " THEN " + value + " END" : value;
    }

    static String number(Column column, SqlDialect dialect) {
        if (!column.kind().isNumber()) {
            throw new Failure(column.name() + " is not a number.");
        }
        return dialect.quoteIdentifier(column.name());
    }

    /** Whole numbers stay whole, but for a division, and decimals stay exact in a sum. The rest is calculated in doubles. */
    private Relation.Value arithmetic(Column column, Optional<Column> other, String operand, SqlDialect dialect) {
        String right = other.map(each -> number(each, dialect)).orElseGet(() -> Comparison.number(operand));
        Set<Column.Kind> kinds = EnumSet.of(
                column.kind(),
                other.map(Column::kind).orElse(right.contains(".") ? Column.Kind.DECIMAL : Column.Kind.INTEGER));
        boolean whole = this != DIVIDE && kinds.equals(Set.of(Column.Kind.INTEGER));
        boolean exact = (this == ADD || this == SUBTRACT)
                && Set.of(Column.Kind.INTEGER, Column.Kind.DECIMAL).containsAll(kinds);
        String type = whole ? "bigint" : exact ? "decimal(38,18)" : "double";
        UnaryOperator<String> cast = value -> exact && !whole ? value : "cast(" + value + " AS " + type + ")";
        String left = cast.apply(number(column, dialect));
        return new Relation.Value(
                switch (this) {
                    case ADD -> left + " + " + cast.apply(right);
                    case SUBTRACT -> left + " - " + cast.apply(right);
                    case MULTIPLY -> left + " * " + cast.apply(right);
                    default -> "CASE WHEN " + right + " <> 0 THEN " + left + " / " + cast.apply(right) + " END";
                },
                type);
    }

    /** Text counts too, where it starts as 2013-01-31 does. */
    private Relation.Value partOfTime(Relation rows, Column column) {
        if (!column.kind().isTime() && column.kind() != Column.Kind.TEXT) {
            throw new Failure(column.name() + " is not a date or a time.");
        }
        String time = matching(rows, column, TIME_TEXT, rows.dialect().quoteIdentifier(column.name()));
        String part = rows.fragments().call(name().toLowerCase(Locale.ROOT), rows.dialect(), time);
        // Hive finds no hour in a bare date, and DuckDB finds 0.
        return new Relation.Value(
                this == HOUR ? "CASE WHEN " + time + " IS NOT NULL THEN coalesce(" + part + ", 0) END" : part,
                this == DAY ? "date" : "int");
    }
}
