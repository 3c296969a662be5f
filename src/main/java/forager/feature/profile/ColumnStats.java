package forager.feature.profile;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.present.chart.Bins;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the first scan says of a column.
 *
 * @param ends its min and its max
 * @param lowest this and the rest are of the finite values, as {@link Row#position} has them; NaN if there are none
 * @param centre a rough median
 */
record ColumnStats(Column column, long values, Row ends, double lowest, double highest, double centre) {
    static final int FIGURES = 6;
    private static final int MAX_BINS = 24;
    private static final int NANOSECOND_DIGITS = 9;
    private static final Pattern SCALE = Pattern.compile(", ?(\\d+)\\)$");

    static ColumnStats read(Column column, Row row, int at) {
        return new ColumnStats(
                column,
                row.count(at),
                Row.of(row.get(at + 1), row.get(at + 2)),
                row.position(at + 3),
                row.position(at + 4),
                row.position(at + 5));
    }

    boolean hasRange() {
        return Double.isFinite(lowest);
    }

    /** Whether its values are counted exactly, as whole numbers of their last digit. DuckDB's largest numbers do not fit. */
    boolean isCountedInUnits() {
        return !column.kind().isFloating()
                && !(ends.get(1) instanceof BigDecimal max && max.toBigInteger().bitLength() > 127);
    }

    /** The digits after the point, for a column that is counted in units. */
    int scale() {
        if (column.kind().isTime()) {
            return NANOSECOND_DIGITS;
        }
        Matcher scale = SCALE.matcher(column.type());
        return scale.find() ? Integer.parseInt(scale.group(1)) : 0;
    }

    /** The nearest number in the column's range that is as exact as its values. */
    BigDecimal nearest(BigDecimal number) {
        BigDecimal inRange = number.max(end(0, lowest)).min(end(1, highest));
        return isCountedInUnits() ? inRange.setScale(scale(), RoundingMode.HALF_UP) : inRange;
    }

    private BigDecimal end(int which, double finite) {
        Object end = ends.get(which);
        if (end instanceof Long || end instanceof BigDecimal) {
            return new BigDecimal(ends.text(which));
        }
        if (end instanceof LocalDateTime time && Math.abs(ends.position(which) - finite) < 1) {
            return BigDecimal.valueOf(time.toEpochSecond(ZoneOffset.UTC))
                    .add(BigDecimal.valueOf(time.get(ChronoField.NANO_OF_SECOND), NANOSECOND_DIGITS));
        }
        return column.kind() == Column.Kind.FLOAT
                ? new BigDecimal(Float.toString((float) finite))
                : BigDecimal.valueOf(finite);
    }

    Bins bins() {
        if (!hasRange()) {
            return Bins.none(column.kind());
        }
        return isCountedInUnits()
                ? Bins.over(end(0, lowest), end(1, highest), BigDecimal.valueOf(1, scale()), MAX_BINS, column.kind())
                : Bins.over(lowest, highest, MAX_BINS, column.kind());
    }

    /** As a result would show it. */
    String text(BigDecimal value) {
        return switch (column.kind()) {
            case DATE, TIMESTAMP -> Bins.timeAt(value, column.kind() == Column.Kind.DATE);
            case DOUBLE -> Row.of(value.doubleValue()).text(0);
            case FLOAT -> Row.of(value.floatValue()).text(0);
            default -> value.setScale(scale(), RoundingMode.HALF_UP).toPlainString();
        };
    }

    /** A value as a result would show it, from its text in a query. Each warehouse spells numbers its own way. */
    String respell(String text) {
        if (column.kind().isTime() && text.contains(" (BC)")) {
            int month = text.indexOf('-');
            int year = 1 - Integer.parseInt(text.substring(0, month));
            return String.format(Locale.ROOT, year < 0 ? "%05d" : "%04d", year)
                    + text.substring(month).replace(" (BC)", "");
        }
        if (column.kind() == Column.Kind.DECIMAL) {
            // DuckDB writes a zero that has no whole digits as .00, of which the query leaves nothing.
            return text(text.isEmpty() ? BigDecimal.ZERO : new BigDecimal(text));
        }
        return column.kind().isFloating()
                ? Row.of(column.kind().parse(text.replaceFirst("-?nan", "NaN").replaceFirst("inf$", "Infinity")))
                        .text(0)
                : text;
    }
}
