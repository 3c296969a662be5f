package forager.feature.cube;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.feature.pack.Fragments;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses the shape of a cube: whole where that is small enough, and otherwise a layer for each view and a sample.
 *
 * @param earlier dimensions whose bins are to be kept, so that selections made on them still fit
 */
record CubePlanner(
        CubeDemand demand, Glance glance, int parts, List<Dimension> earlier, CubeLimits limits, Fragments fragments) {
    /** About how many values are kept of a column that has too many to count exactly. */
    static final int DRAWN_VALUES = 2000;

    private static final int SPARE_BINS = 2000;
    private static final int SPARE_MAP_BINS = 150;

    /** With no telling, it is taken to be small until a scan shows otherwise. */
    private double rows() {
        return (double) glance.rows().orElse(limits.wholeCells());
    }

    private CellGuess guess() {
        return new CellGuess(glance, rows(), parts);
    }

    /** @param mayBeWhole false once a guess has turned out too small, which gives each view a layer of its own */
    CubeShape plan(boolean mayBeWhole) {
        List<List<Dimension>> views = demand.views().stream()
                .map(view -> union(
                        view.axes().stream().map(this::stored).toList(),
                        view.measures().stream()
                                .filter(Measure::needsValues)
                                .map(this::valuesFor)
                                .toList()))
                .toList();
        List<Dimension> all = views.stream().flatMap(List::stream).distinct().toList();
        List<Total> totals = Stream.concat(demand.measures().stream(), demand.likely().stream())
                .flatMap(measure -> measure.totals().stream())
                .distinct()
                .toList();
        List<Dimension> whole = union(all, flagsFor(all));
        if (whole.isEmpty() || (mayBeWhole && guess().cells(whole) <= limits.wholeCells())) {
            return new CubeShape(whole, List.of(whole), totals, 0, List.of());
        }
        List<List<Dimension>> layers = pack(
                views.stream()
                        .map(own -> union(own, flagsFor(demand.exact() ? own : all)))
                        .toList(),
                mayBeWhole ? limits.wholeCells() / 4 : 0);
        List<Dimension> used = layers.stream().flatMap(List::stream).distinct().toList();
        int shift = demand.exact() || layers.size() == 1 ? 0 : Math.max(1, shiftFor(rows() / limits.sampleRows()));
        return new CubeShape(used, layers, totals, shift, shift == 0 ? List.of() : drawnBy(used, totals));
    }

    /**
     * Each layer costs a cluster about two thirds of a bare scan, so views share one while it stays small. Then each takes in the
     * categories that it has room for, which makes clicks on those exact.
     */
    private List<List<Dimension>> pack(List<List<Dimension>> views, long room) {
        Map<List<Dimension>, Double> sizes = new HashMap<>();
        ToDoubleFunction<List<Dimension>> cells = dimensions -> sizes.computeIfAbsent(dimensions, guess()::cells);
        List<List<Dimension>> layers = new ArrayList<>();
        for (List<Dimension> view : withoutSubsets(views).stream()
                .sorted(Comparator.comparingDouble(cells).reversed())
                .toList()) {
            IntStream.range(0, layers.size())
                    .boxed()
                    .filter(i -> cells.applyAsDouble(union(layers.get(i), view)) <= room)
                    .min(Comparator.comparingDouble(i -> cells.applyAsDouble(union(layers.get(i), view))))
                    .ifPresentOrElse(i -> layers.set(i, union(layers.get(i), view)), () -> layers.add(view));
        }
        views.stream()
                .flatMap(List::stream)
                .filter(each -> each instanceof ValueDimension && !demand.exact())
                .distinct()
                .map(List::of)
                .sorted(Comparator.comparingDouble(cells))
                .forEach(category -> layers.replaceAll(layer ->
                        cells.applyAsDouble(union(layer, category)) <= room / 2.0 ? union(layer, category) : layer));
        return withoutSubsets(layers);
    }

    private static int shiftFor(double oneIn) {
        return (int) Math.min(24, Math.ceil(Math.log(oneIn) / Math.log(2)));
    }

    private static List<Dimension> union(List<Dimension> some, List<Dimension> more) {
        return Stream.concat(some.stream(), more.stream()).distinct().toList();
    }

    private static List<List<Dimension>> withoutSubsets(List<List<Dimension>> layers) {
        List<List<Dimension>> needed = new ArrayList<>();
        for (List<Dimension> layer : layers.stream()
                .sorted(Comparator.comparingInt(each -> -each.size()))
                .toList()) {
            if (needed.stream().noneMatch(wider -> wider.containsAll(layer))) {
                needed.add(layer);
            }
        }
        return needed;
    }

    private List<Dimension> flagsFor(List<Dimension> dimensions) {
        CubeLayer layer = new CubeLayer(dimensions, dimensions, /* sampled= */ false, fragments);
        return demand.filters().stream()
                .filter(filter -> !layer.has(filter))
                .<Dimension>map(FlagDimension::new)
                .toList();
    }

    private Dimension stored(Axis axis) {
        return axis.dimension()
                .map(wanted -> wanted instanceof TimeDimension time ? time.stored() : wanted)
                .orElseGet(() -> numbers(axis.field().column()));
    }

    private Dimension valuesFor(Measure measure) {
        Column column = measure.column();
        if (measure.isQuantile()) {
            return numbers(column);
        }
        int shift =
                shiftFor(new CellGuess(glance, rows(), 1).cells(List.of(new ValueDimension(column))) / DRAWN_VALUES);
        return wantsExactValues() || shift < 1 ? new ValueDimension(column) : new DrawnValueDimension(column, shift);
    }

    private boolean wantsExactValues() {
        return demand.exact() || rows() <= limits.wholeCells();
    }

    /** A number's values where they are few or are needed anyway, and otherwise its bins. */
    private Dimension numbers(Column column) {
        List<Axis> axes = demand.views().stream()
                .flatMap(view -> view.axes().stream())
                .filter(axis ->
                        axis.field().equals(Field.of(column)) && axis.edges().isEmpty())
                .toList();
        boolean measured = demand.measures().stream()
                .anyMatch(measure -> measure.needsValues() && measure.columns().contains(column));
        if (axes.stream().anyMatch(axis -> axis.bins() == 0) || (measured && wantsExactValues())) {
            return new ValueDimension(column);
        }
        Optional<Dimension> kept = earlier.stream()
                .filter(each -> each instanceof BinDimension && each.columns().contains(column))
                .findFirst();
        NavigableMap<Double, Long> numbers = glance.numbers(column);
        if (kept.isPresent() || numbers.size() <= Axis.FEW_VALUES) {
            return kept.orElseGet(() -> new ValueDimension(column));
        }
        int bins = axes.stream().mapToInt(Axis::bins).max().orElse(Axis.FEW_VALUES);
        if (bins > Axis.FEW_VALUES) {
            // On a map, zero stands for a missing coordinate.
            numbers.remove(0.0);
        }
        return BinDimension.around(
                column, Stretch.ofMost(numbers), bins, bins > Axis.FEW_VALUES ? SPARE_MAP_BINS : SPARE_BINS);
    }

    /** What is read anyway, and the column that best tells rows apart. */
    private List<Column> drawnBy(List<Dimension> dimensions, List<Total> totals) {
        Stream<Column> finest =
                glance.first().columns().stream().max(Comparator.comparingLong(glance::distinct)).stream();
        return Stream.of(
                        finest,
                        dimensions.stream().flatMap(dimension -> dimension.columns().stream()),
                        totals.stream().map(Total::column))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }
}
