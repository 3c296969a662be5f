package forager.feature.steps;

import forager.core.data.Column;
import forager.core.job.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An exact median, which not every warehouse has as a function. Each group's values are numbered in order, and the middle one or
 * two are then picked out. NULL and NaN are skipped.
 */
final class Median {
    /** Hive drops decimals past the sixth from a result that would have more than 38 digits. */
    private static final int SAFE_SCALE = 5;

    private static final int DIGITS_AT_FINER_SCALES = 35;
    private static final Pattern SCALE = Pattern.compile(",(\\d+)\\)");

    private Median() {}

    /**
     * The rows, ready for {@link #of} once they are grouped.
     *
     * @param alsoRead the columns that the grouping reads besides its keys and aggregates
     * @param cell gives a row's cell within its group, from 0
     */
    static Relation numbered(
            Relation rows, List<Column> keys, List<Aggregate> aggregates, List<Column> alsoRead, String cell) {
        List<Column> measured = aggregates.stream()
                .filter(each -> each.measure() == Aggregate.Measure.MEDIAN)
                .map(each -> rows.column(each.column()))
                .distinct()
                .toList();
        if (measured.isEmpty()) {
            return rows;
        }
        List<String> carried = rows.columns().stream()
                .filter(column -> keys.contains(column)
                        || alsoRead.contains(column)
                        || aggregates.stream().anyMatch(each -> each.reads(column)))
                .map(column -> rows.dialect().quoteIdentifier(column.name()))
                .toList();
        List<String> valued = new ArrayList<>(carried);
        List<String> ranked = new ArrayList<>(carried);
        for (Column column : measured) {
            String name = prefix(rows, column);
            String value = value(rows, column);
            valued.add("%2$s AS %1$s_value, CASE WHEN %2$s IS NULL THEN -1 ELSE %3$s END AS %1$s_cell"
                    .formatted(name, value, cell));
            String window = "PARTITION BY %2$s%1$s_cell ORDER BY %1$s_value"
                    .formatted(name, keys.isEmpty() ? "" : rows.dialect().names(keys) + ", ");
            ranked.add(("%1$s_value, %1$s_cell,\n    row_number() OVER (%2$s) AS %1$s_rank,"
                            + "\n    count(1) OVER (%2$s ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS %1$s_size")
                    .formatted(name, window));
        }
        return rows.then(valued, "", rows.columns(), List.of()).then(ranked, "", rows.columns(), List.of());
    }

    private static String prefix(Relation rows, Column column) {
        return "forager_median" + rows.columns().indexOf(column);
    }

    private static String value(Relation rows, Column column) {
        String name = Operation.number(column, rows.dialect());
        if (!column.kind().isFloating()) {
            return name;
        }
        // The warehouses agree on a float's text, but not on the double that they widen it to.
        String wide = column.kind() == Column.Kind.FLOAT ? "cast(cast(" + name + " AS string) AS double)" : name;
        return "CASE WHEN NOT " + rows.fragments().call("is_nan", rows.dialect(), name) + " THEN " + wide + " END";
    }

    static Relation.Value of(Relation rows, Column column, int cell) {
        String low = middle(prefix(rows, column), cell, 0);
        String high = middle(prefix(rows, column), cell, 1);
        if (column.kind().isFloating()) {
            return new Relation.Value("(" + low + " / 2 + " + high + " / 2)", "double");
        }
        Matcher declared = SCALE.matcher(column.dataType().canonical());
        int scale = declared.find() ? Integer.parseInt(declared.group(1)) : 0;
        if (scale >= DIGITS_AT_FINER_SCALES) {
            throw new Failure(column.name() + " has too many decimals for an exact median.");
        }
        String wide = "decimal(%d,%d)".formatted(scale <= SAFE_SCALE ? 38 : DIGITS_AT_FINER_SCALES, scale);
        return new Relation.Value(
                "((cast(%1$s AS %3$s) + cast(%2$s AS %3$s)) * 0.5)".formatted(low, high, wide),
                "decimal(38," + (scale + 1) + ")");
    }

    /** @param side 0 for the lower of an even count's two middle values, and 1 for the higher */
    private static String middle(String name, int cell, int side) {
        return "max(CASE WHEN %1$s_cell = %2$d AND 2 * cast(%1$s_rank AS bigint) - %1$s_size BETWEEN %3$d AND %4$d THEN %1$s_value END)"
                .formatted(name, cell, side, side + 1);
    }
}
