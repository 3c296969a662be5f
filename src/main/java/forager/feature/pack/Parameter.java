package forager.feature.pack;

import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A typed value that a query takes. It reaches the SQL only as a literal or a quoted name.
 *
 * @param rule {@code min..max} for numbers, with either end open; {@code a|b|c} for a choice; otherwise empty
 */
public record Parameter(String name, Type type, String rule, String defaultValue) {
    public static final String DATABASE = "database";

    private static final Pattern DECLARATION = Pattern.compile("([a-z_][a-z0-9_]*)\\s+(\\w+)\\s*([^=]*?)\\s*=\\s*(.*)");
    private static final Pattern BOUNDS = Pattern.compile("(-?\\d+(?:\\.\\d+)?)?\\.\\.(-?\\d+(?:\\.\\d+)?)?");
    private static final int LONGEST_TEXT = 10_000;

    public enum Type {
        DATABASE,
        INTEGER,
        NUMBER,
        MONTH,
        DATE,
        TEXT,
        CHOICE
    }

    static Parameter parse(String declaration) {
        Matcher parts = PackFile.match(DECLARATION, declaration, "min_trips integer 0.. = 100");
        Type type = Arrays.stream(Type.values())
                .filter(each -> each.name().equalsIgnoreCase(parts.group(2)))
                .findFirst()
                .orElseThrow(() -> new Failure("There is no type " + parts.group(2) + ". Use one of "
                        + Arrays.toString(Type.values()).toLowerCase(Locale.ROOT) + "."));
        return new Parameter(parts.group(1), type, type == Type.MONTH ? "1..12" : parts.group(3), "")
                .withDefault(parts.group(4));
    }

    Parameter withDefault(String value) {
        return new Parameter(name, type, rule, check(value));
    }

    public List<String> choices() {
        return Arrays.stream(rule.split("\\|", -1)).map(String::strip).toList();
    }

    /** For a whole number that has such a bound. */
    Optional<Long> least() {
        return bound(1);
    }

    Optional<Long> most() {
        return bound(2);
    }

    private Optional<Long> bound(int group) {
        Matcher bounds = BOUNDS.matcher(rule);
        return (type == Type.INTEGER || type == Type.MONTH) && bounds.matches()
                ? Optional.ofNullable(bounds.group(group)).map(bound -> new BigDecimal(bound).longValue())
                : Optional.empty();
    }

    /** The value in its one spelling, or a {@link BadRequest} that says what is allowed. */
    public String check(String typed) {
        String value = type == Type.TEXT ? typed : typed.strip();
        return switch (type) {
            case DATABASE -> TableName.plainName("database", value);
            case INTEGER, MONTH -> number(value, "[+-]?\\d{1,18}", "a whole number");
            case NUMBER -> number(value, "[+-]?(\\d{1,18}(\\.\\d{0,18})?|\\.\\d{1,18})", "a number");
            case DATE -> date(value);
            case CHOICE ->
                choices().stream()
                        .filter(value::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> refusal(value, "one of " + String.join(", ", choices())));
            case TEXT -> {
                if (value.length() > LONGEST_TEXT) {
                    throw new BadRequest(
                            name + " may have at most " + Quantities.count(LONGEST_TEXT, "character") + ".");
                }
                yield value;
            }
        };
    }

    String toSql(String checked, SqlDialect dialect) {
        return switch (type) {
            case DATABASE -> dialect.quoteIdentifier(checked);
            // Bare, a negative number after a minus would start a comment.
            case INTEGER, MONTH, NUMBER -> checked.startsWith("-") ? "(" + checked + ")" : checked;
            case DATE -> "DATE " + dialect.quoteLiteral(checked);
            case TEXT, CHOICE -> dialect.quoteLiteral(checked);
        };
    }

    int compare(String first, String second) {
        return type == Type.DATE ? first.compareTo(second) : new BigDecimal(first).compareTo(new BigDecimal(second));
    }

    private String number(String value, String form, String kind) {
        Matcher bounds = PackFile.match(BOUNDS, rule.isEmpty() ? ".." : rule, "1..12");
        String least = bounds.group(1);
        String most = bounds.group(2);
        if (!value.matches(form)
                || (least != null && compare(value, least) < 0)
                || (most != null && compare(value, most) > 0)) {
            throw refusal(
                    value, kind + (least == null ? "" : " from " + least) + (most == null ? "" : " up to " + most));
        }
        return new BigDecimal(value).toPlainString();
    }

    private String date(String value) {
        try {
            return LocalDate.parse(value).toString();
        } catch (DateTimeParseException e) {
            throw refusal(value, "a date such as 2013-01-31");
        }
    }

    private BadRequest refusal(String value, String allowed) {
        return new BadRequest(name + " must be " + allowed + ", but is \"" + value + "\".");
    }
}
