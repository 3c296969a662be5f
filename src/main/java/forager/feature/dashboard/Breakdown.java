package forager.feature.dashboard;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.filter.Filter;
import forager.core.filter.TimePart;
import forager.feature.cube.Axis;
import forager.feature.cube.BinDimension;
import forager.feature.cube.Dimension;
import forager.feature.cube.ValueDimension;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The groups of one axis, for a table of figures.
 *
 * @param bins present where a number has too many values to list
 */
record Breakdown(Axis axis, Dimension dimension, Optional<BinDimension> bins) {
    static Breakdown of(Axis axis, Frames frames) {
        Column column = axis.field().column();
        Optional<BinDimension> bins = axis.dimension().isPresent() || frames.hasFewValues(column)
                ? Optional.empty()
                : frames.bins(axis, Filter.all());
        return new Breakdown(axis, axis.dimension().or(() -> bins).orElseGet(() -> new ValueDimension(column)), bins);
    }

    /** A key as a value: a year as its number, a month as 2013-01, and a bin as its lower edge. */
    @Nullable
    Object value(@Nullable Object key) {
        if (key instanceof LocalDate day
                && !axis.field().is(TimePart.DAY)
                && axis.field().part().isPresent()) {
            return axis.field().is(TimePart.YEAR)
                    ? (Object) (long) day.getYear()
                    : YearMonth.from(day).toString();
        }
        if (key instanceof Long bin && bins.isPresent()) {
            return bin > bins.get().last() + 1
                    ? (Object) Double.NaN
                    : new BigDecimal(bins.get().edge(bin).toPlainString());
        }
        return key;
    }

    String label(@Nullable Object key) {
        if (key instanceof Long number && axis.field().is(TimePart.WEEKDAY)) {
            return SequenceTile.weekday(number.intValue());
        }
        if (key instanceof Long bin && bins.isPresent() && bin <= bins.get().last() + 1) {
            LongFunction<String> edge = at -> bins.get().edge(at).toPlainString();
            return bin < bins.get().first()
                    ? "under " + edge.apply(bin + 1)
                    : bin > bins.get().last()
                            ? edge.apply(bin) + " or more"
                            : edge.apply(bin) + " to under " + edge.apply(bin + 1);
        }
        return RankedTile.label(Row.of(value(key)));
    }
}
