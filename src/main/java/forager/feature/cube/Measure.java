package forager.feature.cube;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.job.BadRequest;
import forager.core.sql.SqlDialect;
import forager.present.chart.Labels;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A figure about some rows, written as {@code count}, {@code mean(tip)} or {@code sum(tip)/sum(fare)}. */
public record Measure(Kind kind, List<Column> columns) {
    public static final Measure COUNT = new Measure(Kind.COUNT, List.of());
    private static final Pattern RATIO =
            Pattern.compile("(?is)sum\\s*\\(((?:`[^`]*+`|[^`])+)\\)\\s*/\\s*sum\\s*\\((.+)\\)");
    private static final Pattern CALL = Pattern.compile("(?s)(\\w+)\\s*\\((.+)\\)");

    public enum Kind {
        COUNT("Rows"),
        SUM("Total"),
        MEAN("Mean"),
        MIN("Lowest"),
        MAX("Highest"),
        RATIO("Ratio of sums"),
        MEDIAN("Median"),
        DISTINCT("Distinct"),
        P5("5th percentile of"),
        P25("Lower quartile of"),
        P75("Upper quartile of"),
        P95("95th percentile of");

        private final String title;

        Kind(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }

        /** The share of the values below it; NaN if it is no quantile. */
        double share() {
            return this == MEDIAN
                    ? 0.5
                    : name().startsWith("P") ? Integer.parseInt(name().substring(1)) / 100.0 : Double.NaN;
        }

        public boolean takes(Column column) {
            return (this == MIN || this == MAX || this == DISTINCT)
                    ? RowSql.isUsable(column)
                    : column.kind().isNumber();
        }
    }

    public Measure {
        for (Column column : columns) {
            if (!kind.takes(column)) {
                throw new BadRequest(column.name() + " is " + column.type() + ", so it has no "
                        + (kind == Kind.RATIO ? "sum" : kind.name().toLowerCase(Locale.ROOT)) + ".");
            }
        }
    }

    public static Measure of(Kind kind, Column column) {
        return new Measure(kind, List.of(column));
    }

    public static Measure parse(String typed, List<Column> columns) {
        String text = typed.strip();
        if (text.matches("(?i)count(\\s*\\(\\s*\\*?\\s*\\))?")) {
            return COUNT;
        }
        Matcher ratio = RATIO.matcher(text);
        if (ratio.matches()) {
            return new Measure(Kind.RATIO, List.of(column(ratio.group(1), columns), column(ratio.group(2), columns)));
        }
        Matcher call = CALL.matcher(text);
        String name = call.matches() ? call.group(1).replaceFirst("(?i)^(avg|average)$", "mean") : "";
        Kind kind = Stream.of(Kind.values())
                .filter(each ->
                        each != Kind.COUNT && each != Kind.RATIO && each.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(
                        () -> new BadRequest(
                                "\"" + text
                                        + "\" is not a measure. Use count, sum(c), mean(c), min(c), max(c), sum(a)/sum(b), median(c) or distinct(c)."));
        return of(kind, column(call.group(2), columns));
    }

    private static Column column(String name, List<Column> columns) {
        Field field = Field.parse(name, columns);
        if (field.part().isPresent()) {
            throw new BadRequest("A measure takes a whole column, and not " + field + ".");
        }
        return field.column();
    }

    Column column() {
        return columns.get(0);
    }

    boolean isQuantile() {
        return !Double.isNaN(kind.share());
    }

    /** Whether it needs the column's values themselves, and not only totals of them. */
    public boolean needsValues() {
        return isQuantile() || kind == Kind.DISTINCT;
    }

    /** Whether its value for some rows is the sum of its values for their groups. */
    public boolean addsUp() {
        return kind == Kind.COUNT || kind == Kind.SUM;
    }

    List<Total> totals() {
        return switch (kind) {
            case SUM, RATIO ->
                columns.stream()
                        .map(column -> new Total(Total.Kind.SUM, column))
                        .toList();
            case MEAN -> List.of(new Total(Total.Kind.SUM, column()), new Total(Total.Kind.COUNT, column()));
            case MIN -> List.of(new Total(Total.Kind.MIN, column()));
            case MAX -> List.of(new Total(Total.Kind.MAX, column()));
            case COUNT, DISTINCT, MEDIAN, P5, P25, P75, P95 -> List.of();
        };
    }

    /** Over a table's own rows. */
    String plainSql(RowSql sql) {
        List<String> values = columns.stream().map(sql::value).toList();
        return switch (kind) {
            case COUNT -> "count(*)";
            case SUM, MIN, MAX -> totals().get(0).over(sql);
            case MEAN -> "avg(" + values.get(0) + ")";
            case RATIO -> "sum(" + values.get(0) + ") / nullif(sum(" + values.get(1) + "), 0)";
            case DISTINCT -> "count(DISTINCT " + values.get(0) + ")";
            case MEDIAN, P5, P25, P75, P95 -> sql.call("quantile", values.get(0), SqlDialect.number(kind.share()));
        };
    }

    /** For a label, such as "Mean tip amount". */
    public String title() {
        List<String> names =
                columns.stream().map(column -> column.name().replace('_', ' ')).toList();
        return kind == Kind.RATIO
                ? Labels.title(String.join(" / ", names))
                : (kind.title() + " " + String.join("", names)).strip().replaceFirst("(?i)^(total) \\1\\b", "$1");
    }

    @Override
    public String toString() {
        String name = kind == Kind.RATIO ? "sum" : kind.name().toLowerCase(Locale.ROOT);
        return columns.isEmpty()
                ? name
                : columns.stream()
                        .map(column -> name + "(" + Field.of(column) + ")")
                        .collect(joining("/"));
    }
}
