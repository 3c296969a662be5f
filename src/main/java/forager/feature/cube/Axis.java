package forager.feature.cube;

import forager.core.filter.Field;
import forager.core.filter.TimePart;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * A field that answers are wanted by.
 *
 * @param bins about how many a number with many values is to be cut into; 0 for the values themselves
 * @param edges of classes, in place of either
 */
public record Axis(Field field, int bins, List<BigDecimal> edges) {
    /** A number with no more values than this is never binned. */
    public static final int FEW_VALUES = 100;

    public static final int USUAL_BINS = 40;

    public static Axis of(Field field) {
        return new Axis(field, 0, List.of());
    }

    /** As a user means a bare column: a time by its days, and a number with many values in bins. */
    public static Axis natural(Field field) {
        if (field.part().isEmpty() && field.column().kind().isTime()) {
            return of(Field.of(field.column(), TimePart.DAY));
        }
        return new Axis(field, field.part().isEmpty() && field.column().kind().isNumber() ? USUAL_BINS : 0, List.of());
    }

    /** Empty for bins, which depend on the data. */
    public Optional<Dimension> dimension() {
        if (field.part().isPresent()) {
            return Optional.of(new TimeDimension(field));
        }
        return !edges.isEmpty()
                ? Optional.of(new ClassDimension(field.column(), edges))
                : bins == 0 ? Optional.of(new ValueDimension(field.column())) : Optional.empty();
    }
}
