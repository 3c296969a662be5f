package forager.feature.cube;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.filter.Filter;
import forager.core.home.Home;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import forager.feature.pack.Fragments;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table's counts in a private DuckDB, from which questions are answered with no warehouse. */
public final class Cube implements AutoCloseable {
    /**
     * What is known of the counts.
     *
     * @param asOf when the oldest was made
     * @param version the same for counts of the same rows; empty if that cannot be told
     */
    public record Standing(Instant asOf, int parts, int allParts, String version) {
        public boolean isComplete() {
            return parts == allParts;
        }
    }

    private final ScratchDb db;
    private final CubeShape shape;
    private final Fragments fragments;
    private final Standing standing;
    /** The smallest first, and the sample last. */
    private final List<CubeLayer> layers;

    private final Map<Column, Boolean> finite = new HashMap<>();
    private final DerivedColumns derived;
    private boolean closed;

    Cube(Home home, CubeShape shape, Fragments fragments, List<Path> pieces, Standing standing) throws IOException {
        this.shape = shape;
        this.fragments = fragments;
        this.standing = standing;
        this.db = ScratchDb.open(home, "1GB", new Progress());
        this.derived = new DerivedColumns(db);
        try {
            Map<CubeLayer, Long> sizes = new HashMap<>();
            shape.allLayers(fragments).forEach(layer -> sizes.put(layer, load(layer, DuckDbSql.parquet(pieces))));
            this.layers = sizes.keySet().stream()
                    .sorted(Comparator.comparing(CubeLayer::sampled)
                            .thenComparing(sizes::get)
                            .thenComparing(CubeLayer::id))
                    .toList();
        } catch (RuntimeException e) {
            db.close();
            throw e;
        }
    }

    private long load(CubeLayer layer, String pieces) {
        Stream<String> keys = layer.own().stream().map(dimension -> {
            Column key = layer.key(dimension);
            return (layer.sampled()
                            ? CubeScanSql.unpacked(shape.dimensions().indexOf(dimension), key)
                            : key.name() + "::" + DUCKDB.typeOf(key))
                    + " AS " + key.name();
        });
        // The sample's rows lie among the first layer's, and partitions may share cells.
        boolean merges = !layer.sampled() && (shape.shift() > 0 || standing.parts() > 1);
        Stream<String> totals = IntStream.range(0, shape.totals().size())
                .mapToObj(i -> merges ? shape.totals().get(i).merged("t" + i) + " AS t" + i : "t" + i);
        db.execute("CREATE TABLE " + layer.table() + " AS SELECT "
                + Stream.of(keys, Stream.of(merges ? "sum(n)::BIGINT AS n" : "n"), totals)
                        .flatMap(Function.identity())
                        .collect(joining(", "))
                + " FROM " + pieces + " WHERE " + (layer.sampled() ? "drawn IS NOT NULL" : "layer = " + layer.id())
                + (merges ? " GROUP BY ALL" : ""));
        return db.count(layer.table());
    }

    public Standing standing() {
        return standing;
    }

    CubeShape shape() {
        return shape;
    }

    /** One row in this many is in the sample; 1 if there is none. */
    public long sampledOneIn() {
        return 1L << shape.shift();
    }

    public boolean serves(CubeDemand demand) {
        return shape.serves(demand, fragments);
    }

    /** The column's bins, unless the cube has its very values. */
    public Optional<BinDimension> binsOf(Column column) {
        return new CubeLayer(shape.dimensions(), shape.dimensions(), /* sampled= */ false, fragments)
                .finest(column)
                .filter(BinDimension.class::isInstance)
                .map(BinDimension.class::cast);
    }

    /** Whether it would be answered from the sample. */
    public boolean estimates(Question question) {
        return layerFor(question).filter(CubeLayer::sampled).isPresent();
    }

    /** The amounts of a group that an answer does not have. */
    public List<Amount> absent(Question question) {
        boolean sampled = estimates(question);
        return question.measures().stream()
                .map(measure -> {
                    boolean counts = measure.kind() == Measure.Kind.COUNT || measure.kind() == Measure.Kind.DISTINCT;
                    return !sampled
                            ? Amount.exactly(counts ? (Object) 0L : null)
                            : measure.equals(Measure.COUNT)
                                    ? new Estimates(shape.shift()).count(0, 0)
                                    : Amount.unbounded(null);
                })
                .toList();
    }

    public boolean canAnswer(CubeDemand.View view, List<Filter> filters) {
        return shape.hasTotalsFor(view.measures())
                && layers.stream()
                        .anyMatch(layer -> layer.has(view, /* exactly= */ false)
                                && filters.stream().allMatch(layer::has));
    }

    public boolean canAnswer(Question question) {
        return layerFor(question).isPresent();
    }

    private Optional<CubeLayer> layerFor(Question question) {
        Comparator<CubeLayer> exactFirst = Comparator.comparing(CubeLayer::sampled)
                .thenComparing(layer ->
                        !question.measures().stream().allMatch(measure -> layer.has(measure, /* exactly= */ true)))
                .thenComparing(layer -> !layer.has(question.marked()));
        return layers.stream()
                .filter(layer -> shape.hasTotalsFor(question.measures()) && question.fits(layer))
                .sorted(exactFirst)
                .findFirst();
    }

    /** The cells come in the order of their keys, or with the largest first if they are limited. With no dimensions there is just one. */
    public synchronized List<Question.Cell> ask(Question question) {
        return queryFor(question).run(db);
    }

    /** Finds out without fetching them. */
    public synchronized boolean hasMoreCells(Question question, long limit) {
        return queryFor(question).countCells(db) > limit;
    }

    private QuestionQuery queryFor(Question question) {
        if (closed) {
            throw new CancellationException();
        }
        CubeLayer layer = layerFor(question)
                .orElseThrow(() -> new Failure("The kept counts cannot answer this. Read the table again."));
        return new QuestionQuery(question, shape, layer, this::isFinite, derived);
    }

    private boolean isFinite(Column column) {
        int sum = shape.totals().indexOf(new Total(Total.Kind.SUM, column));
        return sum < 0
                || finite.computeIfAbsent(
                        column,
                        any -> Double.isFinite(db.row("SELECT coalesce(sum(t" + sum + ")::DOUBLE, 0) FROM "
                                        + layers.get(0).table())
                                .position(0)));
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            db.close();
        }
    }
}
