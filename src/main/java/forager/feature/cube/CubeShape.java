package forager.feature.cube;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.feature.pack.Fragments;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What one scan counts. A whole cube has one layer with every dimension. A larger one has a layer for each view, and a sample.
 *
 * @param shift the sample holds one row in 2^shift; 0 for no sample
 * @param drawnBy the columns whose hash decides whether a row is in the sample
 */
record CubeShape(
        List<Dimension> dimensions, List<List<Dimension>> layers, List<Total> totals, int shift, List<Column> drawnBy) {
    /** Each has a bit in a layer's number. */
    static final int MAX_DIMENSIONS = 30;

    /** As it is kept beside a cube's files. */
    record Stored(
            List<Column> columns,
            List<List<String>> dimensions,
            List<List<Integer>> layers,
            List<Total> totals,
            int shift,
            List<Column> drawnBy) {
        static final Stored NONE = new Stored(List.of(), List.of(), List.of(), List.of(), 0, List.of());

        CubeShape shape() {
            List<Dimension> all = dimensions.stream()
                    .map(words -> Dimension.parse(words, columns))
                    .toList();
            return new CubeShape(
                    all,
                    layers.stream()
                            .map(layer -> layer.stream().map(all::get).toList())
                            .toList(),
                    totals,
                    shift,
                    drawnBy);
        }
    }

    CubeShape {
        if (dimensions.size() > MAX_DIMENSIONS) {
            throw new BadRequest("One scan counts by at most " + MAX_DIMENSIONS + " things, and this needs "
                    + dimensions.size() + ". Take fewer.");
        }
    }

    Stored stored(List<Column> columns) {
        return new Stored(
                columns,
                dimensions.stream().map(Dimension::words).toList(),
                layers.stream()
                        .map(layer -> layer.stream().map(dimensions::indexOf).toList())
                        .toList(),
                totals,
                shift,
                drawnBy);
    }

    boolean isWhole() {
        return layers.size() == 1 && shift == 0;
    }

    /** The sample comes last. */
    List<CubeLayer> allLayers(Fragments fragments) {
        Stream<CubeLayer> sample = shift == 0
                ? Stream.empty()
                : Stream.of(new CubeLayer(dimensions, dimensions, /* sampled= */ true, fragments));
        return Stream.concat(
                        layers.stream().map(own -> new CubeLayer(dimensions, own, /* sampled= */ false, fragments)),
                        sample)
                .toList();
    }

    boolean hasTotalsFor(List<Measure> measures) {
        return measures.stream().allMatch(measure -> totals.containsAll(measure.totals()));
    }

    /** Unless all is to be exact, a click on any view must be answered too, so one layer has to hold every axis. */
    boolean serves(CubeDemand demand, Fragments fragments) {
        List<CubeLayer> all = allLayers(fragments);
        CubeLayer widest = all.get(all.size() - 1);
        Predicate<CubeLayer> filters = layer -> demand.filters().stream().allMatch(layer::has);
        Predicate<CubeDemand.View> counted = view -> all.stream()
                .anyMatch(layer -> !layer.sampled()
                        && layer.has(view, demand.exact())
                        && (!demand.exact() || filters.test(layer)));
        return hasTotalsFor(demand.measures())
                && demand.views().stream().allMatch(counted)
                && (demand.exact()
                        || (filters.test(widest)
                                && demand.views().stream().allMatch(view -> widest.has(view, /* exactly= */ false))));
    }
}
