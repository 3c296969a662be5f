package forager.present.results;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is typed into a grid's filter: text to find in any column, conditions, or both, as in {@code 'Oslo' and price > 3}.
 *
 * @param sought empty for none
 */
public record GridFilter(String sought, Filter conditions) {
    private static final Pattern ALL_IN_DOUBLE_QUOTES = Pattern.compile("\"[^\"]*\"");
    private static final Pattern QUOTED_FIRST = Pattern.compile("(?is)'((?:[^']++|'')*+)'(?:\\s++and\\s++(.+))?");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cntrl}");
    private static final int WHOLE_SECONDS = "2013-01-31 23:59:00".length();

    /** Fails, in words for the user, for conditions that cannot be read. */
    public static GridFilter parse(String text, List<Column> columns) {
        String typed = text.strip();
        Matcher quoted = QUOTED_FIRST.matcher(typed);
        if (quoted.matches()) {
            return new GridFilter(
                    quoted.group(1).replace("''", "'"), Filter.parse(requireNonNullElse(quoted.group(2), ""), columns));
        }
        if (ALL_IN_DOUBLE_QUOTES.matcher(typed).matches()) {
            return new GridFilter(typed.substring(1, typed.length() - 1), Filter.all());
        }
        return Filter.isMeant(typed, columns)
                ? new GridFilter("", Filter.parse(typed, columns))
                : new GridFilter(typed, Filter.all());
    }

    /**
     * The condition for the rows that have one value.
     *
     * @param value as {@link Row#text} spells it
     */
    public static Filter equalTo(Column column, @Nullable String value) {
        Field field = Field.of(column);
        if (value != null && column.kind() == Column.Kind.TIMESTAMP && value.length() >= WHOLE_SECONDS) {
            // A time with fewer decimals would stand for the whole of its last digit.
            return Filter.is(
                    field, (value + (value.contains(".") ? "" : ".") + "000000000").substring(0, WHOLE_SECONDS + 10));
        }
        if (value != null
                && column.kind() == Column.Kind.TEXT
                && CONTROL.matcher(value).find()) {
            // A field of one line cannot hold a tab or a line break, so any one character stands for each.
            return new Filter.Like(
                    field,
                    CONTROL.matcher(value.replaceAll("[%_\\\\]", "\\\\$0")).replaceAll("_"),
                    /* anyCase= */ false);
        }
        return Filter.is(field, value);
    }

    public GridFilter and(Filter more) {
        List<Filter> parts = new ArrayList<>(conditions instanceof Filter.And and ? and.parts() : List.of(conditions));
        parts.add(more);
        return new GridFilter(sought, Filter.allOf(parts));
    }

    /** What {@link #parse} reads. */
    public String text() {
        return Stream.of(sought.isEmpty() ? "" : "'" + sought.replace("'", "''") + "'", conditions.text())
                .filter(part -> !part.isEmpty())
                .collect(joining(" and "));
    }

    /** What follows "rows". */
    public String describe() {
        return Stream.of(
                        sought.isEmpty() ? "" : "containing \"" + sought + "\"",
                        conditions.equals(Filter.all()) ? "" : "where " + conditions.text())
                .filter(part -> !part.isEmpty())
                .collect(joining(" "));
    }
}
