package forager.feature.sample;

import forager.core.data.Column;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.MissingTableException;
import forager.engine.Origin;
import forager.engine.Provenance;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.feature.pack.Arguments;
import forager.feature.pack.Fragments;
import forager.feature.pack.Pack;
import forager.feature.pack.SampleRecipe;
import forager.tables.GeneratedData;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A sample that is ready to be drawn, of a pack or of a table. {@link Sampler} and {@link SampleStream} say where its rows go.
 *
 * @param read the tables that it comes from
 * @param definition the pack or table, which is part of the sample's origin
 */
public record Sample(List<TableName> read, Origin definition, SampleDesign design, Sample.Drawing drawing) {
    /**
     * The query that gives the drawn rows.
     *
     * @param columns its columns with their whole types, where those are known
     * @param reasons those for which a drawn row may be left out
     * @param withheld the columns that are never a model's features
     */
    record Drawn(
            String query,
            List<Column> columns,
            List<String> reasons,
            List<String> withheld,
            Optional<Classes> classes) {}

    /** The column whose shares are compared, and its counts in the whole table. */
    record Classes(Column column, Fragments fragments, ClassCounts whole) {}

    /** Does the counting that a draw needs, and hands its query on. */
    public interface Drawing {
        SampleReport run(Session session, Progress progress, Function<Drawn, SampleReport> keep);
    }

    public static Sample ofPack(Pack pack, Arguments arguments, Draw draw) {
        SampleRecipe recipe = pack.sampleRecipe();
        List<TableName> read = pack.tables().stream()
                .map(table -> new TableName(arguments.database(), table.name()))
                .toList();
        String parameters = new Origin(new TreeMap<>(arguments.values())).digest();
        Origin definition = Origin.UNKNOWN.with("pack", pack.name()).with("parameters", parameters);
        return new Sample(read, definition, SampleDesign.of(draw), (session, progress, keep) -> {
            Map<String, String> values = arguments.toSql(session.dialect());
            values.putAll(draw.toSql(session.dialect()));
            progress.step("Drawing " + draw.percent(), 0.8);
            session.setIfAllowed("hive.exec.reducers.bytes.per.reducer=" + draw.bytesPerReducer());
            return keep.apply(new Drawn(
                    recipe.query().render(session.dialect(), values),
                    List.of(),
                    recipe.reasons(),
                    recipe.withheld(),
                    Optional.empty()));
        });
    }

    public static Sample ofTable(TableName source, Fragments fragments, SampleDesign design) {
        return new Sample(
                List.of(source), Origin.UNKNOWN.with("table", source.toString()), design, (session, progress, keep) -> {
                    session.dialect().requireKnown();
                    Table table = session.catalog().get(source);
                    design.keys().forEach(table::column);
                    Optional<Column> column = design.classes().map(table::column);
                    Optional<Classes> classes = column.map(
                            by -> new Classes(by, fragments, count(session, fragments, table, column, progress)));
                    Optional<ClassCounts> strata = design.stratified()
                            ? classes.map(Classes::whole)
                            : design.size().isPresent()
                                    ? Optional.of(count(session, fragments, table, Optional.empty(), progress))
                                    : Optional.empty();
                    progress.step("Drawing " + design.describeSize(), 0.75);
                    TableDraw draw = TableDraw.on(session, fragments, table, design);
                    return table.scan()
                            .over(
                                    session.dialect(),
                                    rows -> keep.apply(new Drawn(
                                            draw.query(rows, strata),
                                            table.allColumns(),
                                            List.of(),
                                            table.withheld(),
                                            classes)));
                });
    }

    private static ClassCounts count(
            Session session, Fragments fragments, Table table, Optional<Column> column, Progress progress) {
        progress.step(
                "Counting " + table.name()
                        + column.map(by -> " by " + by.name()).orElse(""),
                0.3);
        return ClassCounts.count(session, fragments, table, column);
    }

    /** A pack's missing table is named as the pack's. */
    <T> T namingPack(Supplier<T> work) {
        try {
            return work.get();
        } catch (MissingTableException e) {
            String pack = definition.get("pack");
            throw pack.isEmpty() ? e : e.inPack(pack, read.get(0).database());
        }
    }

    /** What is recorded on its table. */
    TableOwnership describe(Catalog catalog) {
        return TableOwnership.ofWholeTable(
                TableOwnership.Role.SAMPLE,
                Provenance.of(origin(catalog), design.describe()),
                List.of(),
                GeneratedData.of(catalog, read));
    }

    /** The settings, and what the catalog says of the source tables. It reads no rows. */
    private Origin origin(Catalog catalog) {
        SortedMap<String, String> inputs = new TreeMap<>();
        for (TableName name : read) {
            Table table = catalog.get(name);
            if (table.ownership()
                    .filter(ownership -> ownership.role() == TableOwnership.Role.IMPORTED
                            && !ownership.whole().origin().isKnown())
                    .isPresent()) {
                // An import by 0.1.0 gets an origin when it is repeated, although its rows stay the same.
                return Origin.UNKNOWN;
            }
            catalog.partitions(table).forEach(partition -> inputs.put(name + "/" + partition.key(), ""));
            table.ownership()
                    .ifPresent(ownership -> ownership
                            .sources()
                            .forEach((key, source) ->
                                    inputs.put(name + "/" + key, source.origin().encode())));
        }
        SortedMap<String, String> fields = new TreeMap<>(definition.fields());
        fields.putAll(design.origin().fields());
        return new Origin(fields).with("inputs", new Origin(inputs).digest());
    }
}
