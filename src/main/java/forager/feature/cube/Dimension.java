package forager.feature.cube;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.feature.pack.Fragments;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Something that rows are counted by. It gives each row a key. */
public abstract sealed class Dimension
        permits ValueDimension, TimeDimension, BinDimension, ClassDimension, DrawnValueDimension, FlagDimension {
    /** Its keys' type, as Hive spells it. */
    abstract String keyType();

    abstract String key(RowSql sql);

    abstract List<Column> columns();

    /** Its key in DuckDB's SQL, from that of a dimension that a cube holds, if that says enough. */
    Optional<String> from(Dimension stored, Column key, Fragments fragments) {
        if (equals(stored)) {
            return Optional.of(key.name());
        }
        boolean hasTheValues =
                stored instanceof ValueDimension && stored.columns().equals(columns());
        return hasTheValues ? Optional.of(key(new RowSql(DUCKDB, fragments, column -> key.name()))) : Optional.empty();
    }

    /** The same condition on its keys, if rows with the same key all meet it or all fail it. */
    Optional<Filter> translate(Filter filter, Column key) {
        return Optional.empty();
    }

    /** A name for its key in a query. */
    String alias() {
        return String.join("_", words().get(1), words().get(0))
                .replaceAll("\\W+", "_")
                .replaceFirst("_(values|time)$", "")
                .replaceFirst("_bins$", "_bin");
    }

    /** What {@link #parse} reads. Two dimensions are equal if these are. */
    abstract List<String> words();

    static Dimension parse(List<String> words, List<Column> columns) {
        if (words.get(0).equals("flag")) {
            return new FlagDimension(Filter.parse(words.get(1), columns));
        }
        Field field = Field.parse(words.get(1), columns);
        List<BigDecimal> numbers = words.stream().skip(2).map(BigDecimal::new).toList();
        return switch (words.get(0)) {
            case "time" -> new TimeDimension(field);
            case "bins" ->
                new BinDimension(
                        field.column(),
                        numbers.get(0),
                        numbers.get(1).longValue(),
                        numbers.get(2).longValue());
            case "classes" -> new ClassDimension(field.column(), numbers);
            case "drawn" ->
                new DrawnValueDimension(field.column(), numbers.get(0).intValue());
            default -> new ValueDimension(field.column());
        };
    }

    static List<String> words(String kind, Column column, List<?> numbers) {
        return Stream.concat(
                        Stream.of(kind, Field.of(column).toString()),
                        numbers.stream().map(String::valueOf))
                .toList();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Dimension dimension
                && getClass() == dimension.getClass()
                && columns().equals(dimension.columns())
                && words().equals(dimension.words());
    }

    @Override
    public final int hashCode() {
        return columns().hashCode();
    }

    @Override
    public final String toString() {
        return String.join(" ", words());
    }
}
