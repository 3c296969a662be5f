package forager.feature.dashboard;

import forager.core.filter.Field;
import forager.feature.cube.Axis;
import forager.feature.cube.Measure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** @param column whose values become columns */
public record Pivot(List<Field> rows, Optional<Field> column, List<Measure> measures) {
    public static final Pivot NONE = new Pivot(List.of(), Optional.empty(), List.of(Measure.COUNT));

    List<Axis> axes() {
        return Stream.concat(rows.stream(), column.stream()).map(Axis::natural).toList();
    }

    public boolean isEmpty() {
        return rows.isEmpty() && column.isEmpty();
    }
}
