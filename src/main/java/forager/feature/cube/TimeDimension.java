package forager.feature.cube;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.filter.TimePart;
import forager.core.filter.TimeSpan;
import forager.feature.pack.Fragments;
import java.util.List;
import java.util.Optional;

/** A part of a time. A year's or a month's key is its first day. A cube holds only days and hours, and the rest follow from days. */
public final class TimeDimension extends Dimension {
    private final Field field;
    private final TimePart part;

    public TimeDimension(Field field) {
        this.field = field;
        this.part = field.part().orElseThrow();
    }

    /** What a cube holds for it. */
    TimeDimension stored() {
        return isHour() ? this : new TimeDimension(Field.of(field.column(), TimePart.DAY));
    }

    boolean isHour() {
        return part == TimePart.HOUR;
    }

    @Override
    String keyType() {
        return part.isPeriod() ? "date" : "int";
    }

    @Override
    String key(RowSql sql) {
        return part == TimePart.YEAR || part == TimePart.MONTH
                ? sql.call(part.word() + "_start", sql.value(field))
                : sql.value(field);
    }

    @Override
    List<Column> columns() {
        return List.of(field.column());
    }

    @Override
    Optional<String> from(Dimension stored, Column key, Fragments fragments) {
        if (equals(stored) || !stored.equals(stored())) {
            return super.from(stored, key, fragments);
        }
        return Optional.of(
                part == TimePart.WEEKDAY
                        ? "cast(isodow(" + key.name() + ") AS int)"
                        : "cast(date_trunc('" + part.word() + "', " + key.name() + ") AS date)");
    }

    @Override
    Optional<Filter> translate(Filter filter, Column key) {
        if (!(filter instanceof Filter.Test test)
                || !test.field().column().equals(field.column())
                || test.field().is(TimePart.HOUR) != isHour()) {
            return Optional.empty();
        }
        if (test.field().is(TimePart.WEEKDAY)) {
            return Optional.of(test.on(Field.of(key, TimePart.WEEKDAY)));
        }
        boolean byWholeDays = test.field().takesPeriods()
                && test instanceof Filter.Compare compare
                && TimeSpan.parse(compare.value()).orElseThrow().isWholeDays();
        return byWholeDays || test.field().part().isPresent() ? Optional.of(test.on(Field.of(key))) : Optional.empty();
    }

    @Override
    List<String> words() {
        return List.of("time", field.toString());
    }
}
