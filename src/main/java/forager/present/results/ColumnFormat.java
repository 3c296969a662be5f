package forager.present.results;

import forager.core.data.Column;
import forager.core.data.Row;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes one column's values for reading. Its numbers all get the same decimals, so that they line up.
 *
 * @param mostDecimals how far {@link #fitting} may raise the decimals
 */
public record ColumnFormat(Style style, int decimals, int mostDecimals) {
    public enum Style {
        EXACT,
        CODE,
        GROUPED,
        PERCENT
    }

    private static final ColumnFormat EXACT = new ColumnFormat(Style.EXACT, 0, 0);

    /** Numbers with no more decimals than this were probably written so, and are not rounded. */
    private static final int WRITTEN_DECIMALS = 4;

    private static final int MOST_DECIMALS = 6;

    /** From here on, a double's last digits mean nothing. */
    private static final BigDecimal HUGE = new BigDecimal("1E15");

    /** @param rows some of the rows, in which the column is at this index */
    public static ColumnFormat of(Column column, List<Row> rows, int index, NumberDisplay display) {
        if (!column.kind().isNumber() || display == NumberDisplay.EXACT) {
            return EXACT;
        }
        List<BigDecimal> written =
                rows.stream().flatMap(row -> finite(row.get(index)).stream()).toList();
        boolean percent = display == NumberDisplay.PERCENT;
        List<BigDecimal> values = written.stream()
                .map(value -> value.movePointRight(percent ? 2 : 0).stripTrailingZeros())
                .toList();
        if (!percent && CodeColumns.isCode(column.name(), values)) {
            return new ColumnFormat(Style.CODE, 0, 0);
        }
        int needed = decimalsOf(values);
        if (percent) {
            int most = decimalsForSize(values) - 1;
            return new ColumnFormat(Style.PERCENT, Math.min(needed, most), most);
        }
        if (column.kind() == Column.Kind.DECIMAL && decimalsOf(written) <= WRITTEN_DECIMALS) {
            needed = decimalsOf(written);
        }
        int most = CodeColumns.isCoordinate(column.name())
                ? MOST_DECIMALS
                : Math.max(decimalsForSize(values), needed <= WRITTEN_DECIMALS ? needed : 0);
        return new ColumnFormat(Style.GROUPED, Math.min(needed, most), most);
    }

    /** One figure that stands alone, such as a sum. */
    public static String readable(Number figure) {
        Row row = Row.of(figure);
        return of(
                        new Column("sum", figure instanceof BigDecimal ? "decimal" : "double"),
                        List.of(row),
                        0,
                        NumberDisplay.READABLE)
                .text(row, 0);
    }

    /** Empty for NULL, NaN, the infinities and what is no number. A double is taken as it is written. */
    static Optional<BigDecimal> finite(@Nullable Object value) {
        if (value instanceof BigDecimal decimal) {
            return Optional.of(decimal);
        }
        if (value instanceof Long whole) {
            return Optional.of(BigDecimal.valueOf(whole));
        }
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? Optional.of(new BigDecimal(number.toString()))
                : Optional.empty();
    }

    private static int decimalsOf(List<BigDecimal> values) {
        return values.stream().mapToInt(BigDecimal::scale).reduce(0, Math::max);
    }

    /** Two, or enough for three digits of a typical value. */
    private static int decimalsForSize(List<BigDecimal> values) {
        int[] wholeDigits = values.stream()
                .filter(value -> value.signum() != 0)
                .mapToInt(value -> value.precision() - value.scale())
                .sorted()
                .toArray();
        return wholeDigits.length == 0
                ? 2
                : Math.max(2, Math.min(MOST_DECIMALS, 3 - wholeDigits[wholeDigits.length / 2]));
    }

    private BigDecimal scaled(BigDecimal value) {
        return style == Style.PERCENT ? value.movePointRight(2) : value;
    }

    /** With more decimals, if a value that was not among the first needs them. */
    public ColumnFormat fitting(@Nullable Object value) {
        int needed = decimals == mostDecimals
                ? 0
                : finite(value)
                        .map(number -> scaled(number).stripTrailingZeros().scale())
                        .orElse(0);
        return needed <= decimals ? this : new ColumnFormat(style, Math.min(needed, mostDecimals), mostDecimals);
    }

    /** NULL is empty. */
    public String text(Row row, int index) {
        Object value = row.get(index);
        Optional<BigDecimal> finite = style == Style.EXACT ? Optional.empty() : finite(value);
        if (finite.isEmpty()) {
            return row.text(index);
        }
        BigDecimal number = scaled(finite.get());
        boolean huge = (value instanceof Double || value instanceof Float)
                && number.abs().compareTo(HUGE) >= 0;
        if (style == Style.CODE) {
            return huge ? row.text(index) : number.stripTrailingZeros().toPlainString();
        }
        BigDecimal rounded = number.setScale(decimals, RoundingMode.HALF_UP);
        String digits = huge || rounded.signum() != number.signum()
                ? number.round(new MathContext(huge ? 4 : 2))
                        .stripTrailingZeros()
                        .toString()
                : String.format(Locale.US, "%,." + decimals + "f", rounded);
        return style == Style.PERCENT ? digits + "%" : digits;
    }
}
