package forager.feature.cube;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.Column;
import forager.core.filter.Filter;
import forager.feature.pack.Fragments;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rows counted by some of a cube's dimensions. In its table, dimension i of the cube is the column {@code di}. */
record CubeLayer(List<Dimension> all, List<Dimension> own, boolean sampled, Fragments fragments) {
    Column key(Dimension dimension) {
        return new Column("d" + all.indexOf(dimension), dimension.keyType());
    }

    /** A bit for each dimension that it lacks. */
    int id() {
        return IntStream.range(0, all.size())
                .filter(i -> !own.contains(all.get(i)))
                .map(i -> 1 << i)
                .sum();
    }

    String table() {
        return sampled ? "sampled" : "layer" + id();
    }

    Optional<String> keyFor(Dimension wanted) {
        if (own.contains(wanted)) {
            return Optional.of(key(wanted).name());
        }
        return own.stream()
                .flatMap(stored -> wanted.from(stored, key(stored), fragments).stream())
                .findFirst();
    }

    /** The column's values if it has them, or else its bins. */
    Optional<Dimension> finest(Column column) {
        return find(ValueDimension.class, column).or(() -> find(BinDimension.class, column));
    }

    private Optional<Dimension> find(Class<? extends Dimension> kind, Column column) {
        return own.stream()
                .filter(each -> kind.isInstance(each) && each.columns().contains(column))
                .findFirst();
    }

    boolean has(CubeDemand.View view, boolean exactly) {
        return view.axes().stream().allMatch(this::has)
                && view.measures().stream().allMatch(measure -> has(measure, exactly));
    }

    private boolean has(Axis axis) {
        return axis.dimension()
                .map(wanted -> keyFor(wanted).isPresent())
                .orElseGet(() -> finest(axis.field().column()).isPresent());
    }

    /** Where a median or a count of different values comes from. */
    Optional<Dimension> valuesFor(Measure measure) {
        return measure.isQuantile()
                ? finest(measure.column())
                : find(ValueDimension.class, measure.column())
                        .or(() -> find(DrawnValueDimension.class, measure.column()));
    }

    boolean has(Measure measure, boolean exactly) {
        return !measure.needsValues()
                || valuesFor(measure)
                        .filter(values -> !exactly || values instanceof ValueDimension)
                        .isPresent();
    }

    /** The same rows, as a filter on its keys. */
    Optional<Filter> translate(Filter filter) {
        Optional<Filter> whole = own.stream()
                .flatMap(dimension -> dimension.translate(filter, key(dimension)).stream())
                .findFirst();
        if (whole.isPresent() || filter instanceof Filter.Test) {
            return whole;
        }
        if (filter instanceof Filter.Not not) {
            return translate(not.part()).map(Filter.Not::new);
        }
        if (filter instanceof Filter.Except except) {
            return translate(except.part()).map(Filter.Except::new);
        }
        List<Filter> parts = filter instanceof Filter.And and ? and.parts() : filter.alternatives();
        List<Filter> translated =
                parts.stream().flatMap(part -> translate(part).stream()).toList();
        return translated.size() < parts.size()
                ? Optional.empty()
                : Optional.of(filter instanceof Filter.And ? new Filter.And(translated) : new Filter.Or(translated));
    }

    boolean has(Filter filter) {
        return translate(filter).isPresent();
    }

    String condition(Filter filter) {
        return new RowSql(DUCKDB, fragments, Column::name)
                .condition(translate(filter).orElseThrow());
    }
}
