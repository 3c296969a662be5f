package forager.feature.sample;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.MissingTableException;
import forager.engine.NewRows;
import forager.engine.Origin;
import forager.engine.Provenance;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.TableOwnership.Role;
import forager.engine.Warehouse;
import forager.feature.pack.Arguments;
import forager.feature.pack.Fragments;
import forager.feature.pack.Pack;
import forager.feature.pack.SampleRecipe;
import forager.tables.GeneratedData;
import forager.tables.TablePublisher;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Draws samples into tables of the warehouse that holds the data. An earlier sample stays until the new one is whole. */
public record Sampler(Warehouse warehouse) {

    public static TableName defaultTable(Pack pack, Arguments arguments) {
        return new TableName(arguments.database(), pack.sampleRecipe().table());
    }

    public static TableName defaultTable(TableName source) {
        return source.sibling(source.table() + "_sample");
    }

    public SampleReport samplePack(
            Pack pack, Arguments arguments, Draw draw, TableName target, Consent consent, Progress progress) {
        SampleRecipe recipe = pack.sampleRecipe();
        SqlDialect dialect = warehouse.dialect();
        Map<String, String> values = arguments.toSql(dialect);
        values.putAll(draw.toSql(dialect));
        List<TableName> read = pack.tables().stream()
                .map(table -> new TableName(arguments.database(), table.name()))
                .toList();

        String parameters = new Origin(new TreeMap<>(arguments.values())).digest();
        Origin definition = Origin.UNKNOWN.with("pack", pack.name()).with("parameters", parameters);
        try {
            return sample(
                    new Order(read, definition, SampleDesign.of(draw)),
                    target,
                    consent,
                    progress,
                    (session, keeper) -> {
                        progress.step("Drawing " + draw.percent());
                        session.setIfAllowed("hive.exec.reducers.bytes.per.reducer=" + draw.bytesPerReducer());
                        return session.writer()
                                .withTemporaryTable(
                                        arguments.database(),
                                        recipe.query().render(dialect, values),
                                        drawn -> keeper.keep(drawn, recipe.reasons(), recipe.withheld()));
                    });
        } catch (MissingTableException e) {
            throw e.inPack(pack.name(), arguments.database());
        }
    }

    public SampleReport sampleTable(
            TableName source,
            Fragments fragments,
            SampleDesign design,
            TableName target,
            Consent consent,
            Progress progress) {

        Order order = new Order(List.of(source), Origin.UNKNOWN.with("table", source.toString()), design);
        return sample(order, target, consent, progress, (session, keeper) -> {
            Table table = session.catalog().get(source);
            design.keys().forEach(table::column);
            Optional<Column> column = design.classes().map(table::column);
            Optional<ClassCounts> classes = column.map(any -> count(session, fragments, table, column, progress));
            Optional<ClassCounts> strata = design.stratified()
                    ? classes
                    : design.size().isPresent()
                            ? Optional.of(count(session, fragments, table, Optional.empty(), progress))
                            : Optional.empty();
            progress.step("Drawing " + design.describeSize());
            TableDraw draw = TableDraw.on(session, fragments, table, design);
            Function<Table, SampleReport> keep = drawn -> {
                Optional<Result> shares =
                        classes.map(whole -> whole.comparedWith(ClassCounts.count(session, fragments, drawn, column)));
                SampleReport kept = keeper.keep(drawn, List.of(), table.withheld());
                return new SampleReport(kept.table(), kept.rows(), kept.leftOut(), shares);
            };
            return table.scan()
                    .over(
                            session.dialect(),
                            rows -> session.writer()
                                    .withTemporaryTable(source.database(), draw.query(rows, strata), keep));
        });
    }

    private static ClassCounts count(
            Session session, Fragments fragments, Table table, Optional<Column> column, Progress progress) {
        progress.step("Counting " + table.name()
                + column.map(by -> " by " + by.name()).orElse(""));
        return ClassCounts.count(session, fragments, table, column);
    }

    /** @param definition the pack or table, which is part of the sample's origin */
    private record Order(List<TableName> read, Origin definition, SampleDesign design) {}

    /** Writes the drawn rows that have none of the reasons to be left out. */
    private interface Keeper {
        SampleReport keep(Table drawn, List<String> reasons, List<String> withheld);
    }

    private SampleReport sample(
            Order order,
            TableName target,
            Consent consent,
            Progress progress,
            BiFunction<Session, Keeper, SampleReport> drawing) {

        progress.step("Looking at " + target);
        TablePublisher publisher = TablePublisher.prepare(
                warehouse, target, order.read(), catalog -> describe(catalog, order), consent, progress);
        return publisher.publish(() -> {
            try (Session session = warehouse.open(progress)) {
                return drawing.apply(session, (drawn, reasons, withheld) -> {
                    publisher.withhold(withheld);
                    return keep(session, drawn, reasons, publisher, progress);
                });
            }
        });
    }

    private static TableOwnership describe(Catalog catalog, Order order) {
        Provenance source = Provenance.of(origin(catalog, order), order.design().describe());
        return TableOwnership.ofWholeTable(Role.SAMPLE, source, List.of(), GeneratedData.of(catalog, order.read()));
    }

    /** The settings, and what the catalog says of the source tables. It reads no rows. */
    private static Origin origin(Catalog catalog, Order order) {
        SortedMap<String, String> inputs = new TreeMap<>();
        for (TableName name : order.read()) {
            Table table = catalog.get(name);
            if (table.ownership()
                    .filter(ownership -> ownership.role() == Role.IMPORTED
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
        SortedMap<String, String> fields = new TreeMap<>(order.definition().fields());
        fields.putAll(order.design().origin().fields());
        return new Origin(fields).with("inputs", new Origin(inputs).digest());
    }

    private static SampleReport keep(
            Session session, Table drawn, List<String> reasons, TablePublisher publisher, Progress progress) {
        SqlDialect dialect = session.dialect();
        progress.step("Counting the drawn rows");
        String reason = reasons.isEmpty() ? "CAST(NULL AS STRING)" : SampleRecipe.LEFT_OUT;
        Map<String, Long> leftOut = new LinkedHashMap<>();
        reasons.forEach(each -> leftOut.put(each, 0L));
        long kept = 0;
        String counting = "SELECT reason, count(*) FROM (SELECT " + reason + " AS reason FROM "
                + dialect.quoteIdentifier(drawn.name()) + ") d GROUP BY reason";
        for (Row row : session.query(counting).rows()) {
            if (row.get(0) == null) {
                kept = row.count(1);
            } else {
                leftOut.put(row.text(0), row.count(1));
            }
        }

        List<Column> columns = drawn.columns().stream()
                .filter(column -> !column.name().equals(reason))
                .toList();
        String query = "SELECT "
                + dialect.names(columns) + " FROM "
                + dialect.quoteIdentifier(drawn.name()) + " WHERE " + reason + " IS NULL";
        publisher.write(session, NewRows.counted(columns, 0, List.of(query), List.of(kept)), progress);
        return new SampleReport(publisher.permit().name(), kept, leftOut, Optional.empty());
    }
}
