package forager.present.chart;

import forager.core.data.Column;
import forager.present.chart.ChartSpec.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Carries a chart's columns over to another kind, each in the place where it means the same. */
public final class KindChange {
    /** Each is empty for no column. */
    private record Places(List<String> x, List<String> y, List<String> by) {}

    private KindChange() {}

    /**
     * Empty if that kind cannot draw these columns.
     *
     * @param guess of that kind, for a column that the chart lacks
     */
    public static Optional<ChartSpec> of(ChartSpec from, Kind kind, Optional<ChartSpec> guess, List<Column> result) {
        for (Places places : candidates(from, kind, guess.map(ChartSpec::y).orElse(List.of()))) {
            if ((kind.needsX() && places.x().isEmpty())
                    || (kind.needsY() && places.y().isEmpty())) {
                continue;
            }
            ChartSpec spec = new ChartSpec(
                    kind, places.x(), places.y(), places.by().stream().findFirst());
            if (!spec.measured().isEmpty() && kind.takes(from.measure().statistic())) {
                spec = spec.with(from.measure());
            }
            if (spec.canDraw(result)) {
                return Optional.of(spec);
            }
        }
        return Optional.empty();
    }

    /** The closest first. */
    private static List<Places> candidates(ChartSpec from, Kind kind, List<String> guessedY) {
        List<String> none = List.of();
        List<String> x = from.x();
        List<String> y = from.y().stream().limit(1).toList();
        List<String> by = from.by().stream().toList();
        Places same = new Places(x, from.y(), by);
        // A heat map's side is a bar chart's series, and its colour is a bar's height.
        Places swapped = new Places(x, by, y);
        if (kind == from.kind()) {
            return List.of(same);
        }
        if (kind == Kind.HISTOGRAM) {
            Stream<List<String>> columns = from.kind() == Kind.BOX ? Stream.of(y) : Stream.of(x, y, by);
            return columns.map(column -> new Places(column, none, none)).toList();
        }
        if (from.kind() == Kind.HISTOGRAM) {
            List<String> other = kind.needsY() && !guessedY.equals(x) ? guessedY : none;
            return List.of(kind == Kind.BOX ? new Places(none, x, none) : new Places(x, other, none));
        }
        Places plain = new Places(x, y, none);
        if (kind == Kind.HEATMAP) {
            return from.kind() == Kind.SCATTER ? List.of(plain) : List.of(swapped, plain);
        }
        if (from.kind() == Kind.HEATMAP) {
            return kind == Kind.SCATTER || by.isEmpty() ? List.of(plain, swapped) : List.of(swapped, plain);
        }
        return List.of(same);
    }
}
