package forager.feature.steps;

import forager.core.data.Column;
import forager.feature.pack.Template;
import forager.files.RawColumn;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** @param column empty for a count of rows */
public record Aggregate(Measure measure, String column) {
    public enum Measure {
        ROWS("count of rows"),
        SUM("sum"),
        MEAN("mean"),
        MEDIAN("median"),
        MIN("min"),
        MAX("max"),
        DISTINCT("count of distinct values");

        private final String words;

        Measure(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    String describe() {
        return measure.words + (measure == Measure.ROWS ? "" : " of " + column);
    }

    /** A sum keeps its column's name. */
    String name() {
        return measure == Measure.ROWS
                ? "rows"
                : RawColumn.nameOf((measure == Measure.SUM ? "" : measure + " ") + column);
    }

    boolean reads(Column other) {
        return measure != Measure.ROWS && other.name().equalsIgnoreCase(column);
    }

    /**
     * @param rows as {@link Median#numbered} gives them
     * @param condition that a row must meet to count; empty for all
     * @param cell the number of those rows' cell within their group
     */
    Relation.Value over(Relation rows, String condition, int cell) {
        UnaryOperator<String> chosen =
                value -> condition.isEmpty() ? value : "CASE WHEN " + condition + " THEN " + value + " END";
        if (measure == Measure.ROWS) {
            return new Relation.Value(
                    condition.isEmpty()
                            ? new Template("@count_rows()", rows.fragments()).render(rows.dialect(), Map.of())
                            : "count(" + chosen.apply("1") + ")",
                    "bigint");
        }
        Column source = rows.column(column);
        Relation.requirePlain(source);
        String value = chosen.apply(
                measure == Measure.SUM || measure == Measure.MEAN
                        ? Operation.number(source, rows.dialect())
                        : rows.dialect().quoteIdentifier(source.name()));
        return switch (measure) {
            case SUM ->
                source.kind() == Column.Kind.INTEGER
                        ? new Relation.Value("cast(sum(" + value + ") AS bigint)", "bigint")
                        : new Relation.Value(
                                "sum(" + value + ")", source.kind() == Column.Kind.DECIMAL ? source.type() : "double");
            case MEAN -> new Relation.Value("avg(cast(" + value + " AS double))", "double");
            case MEDIAN -> Median.of(rows, source, cell);
            case MIN, MAX ->
                new Relation.Value(measure.name().toLowerCase(Locale.ROOT) + "(" + value + ")", source.type());
            default -> new Relation.Value("count(DISTINCT " + value + ")", "bigint");
        };
    }
}
