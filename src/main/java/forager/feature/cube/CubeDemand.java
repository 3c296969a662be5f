package forager.feature.cube;

import forager.core.filter.Filter;
import java.util.List;

/**
 * What a cube is to answer.
 *
 * @param views at least one
 * @param likely measures that are not wanted yet, but are worth having if there is a scan anyway
 * @param filters each may be applied, left out or turned round
 * @param exact whether no answer may be an estimate
 */
public record CubeDemand(List<View> views, List<Measure> likely, List<Filter> filters, boolean exact) {
    /** One chart or table. */
    public record View(List<Axis> axes, List<Measure> measures) {}

    List<Measure> measures() {
        return views.stream()
                .flatMap(view -> view.measures().stream())
                .distinct()
                .toList();
    }

    public CubeDemand exactly() {
        return new CubeDemand(views, List.of(), filters, /* exact= */ true);
    }
}
