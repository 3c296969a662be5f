package forager.core.filter;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import java.util.List;
import java.util.Optional;

/** A column, or a part of the time in it, written as {@code fare} or {@code pickup:hour}. */
public record Field(Column column, Optional<TimePart> part) {
    public static Field of(Column column) {
        return new Field(column, Optional.empty());
    }

    /** Text may hold a time, as it does in many of Hive's tables. */
    public static Field of(Column column, TimePart part) {
        if (!column.kind().isTime() && column.kind() != Column.Kind.TEXT) {
            throw new BadRequest(column.name() + " has no " + part.word() + ": it is " + column.type()
                    + ", and not a date, a timestamp or a text that holds one.");
        }
        if (part == TimePart.HOUR && column.kind() == Column.Kind.DATE) {
            throw new BadRequest(column.name() + " is a date, which has no hour.");
        }
        return new Field(column, Optional.of(part));
    }

    public static Field parse(String text, List<Column> columns) {
        return new FilterParser(text, columns).wholeField();
    }

    /** Whether it is compared with stretches of time, such as 2013-01. */
    public boolean takesPeriods() {
        return part.map(TimePart::isPeriod).orElse(column.kind().isTime());
    }

    public boolean is(TimePart wanted) {
        return part.equals(Optional.of(wanted));
    }

    @Override
    public String toString() {
        String name = column.name();
        return (name.matches("(?i)(?!(not|except)$)[\\p{L}\\w]+") ? name : "`" + name.replace("`", "``") + "`")
                + part.map(each -> ":" + each.word()).orElse("");
    }
}
