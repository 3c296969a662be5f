package forager.feature.sample;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.MissingTableException;
import forager.engine.Origin;
import forager.engine.Provenance;
import forager.engine.Replacement;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.Warehouse;
import forager.engine.WritePermit;
import forager.feature.pack.Arguments;
import forager.feature.pack.Fragments;
import forager.feature.pack.Pack;
import forager.feature.pack.SampleRecipe;
import forager.tables.GeneratedData;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** Draws samples into tables of the warehouse that holds the data. An earlier sample stays until the new one is whole. */
public final class Sampler {
    private final Warehouse warehouse;

    public Sampler(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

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
        if (read.contains(target)) {
            throw new Failure(
                    target + " is one of the tables that the sample is drawn from. Choose another table, such as "
                            + target + "_sample.");
        }
        try {
            return sample(
                    new Order(
                            read,
                            Origin.UNKNOWN
                                    .with("pack", pack.name())
                                    .with("parameters", new Origin(new TreeMap<>(arguments.values())).digest()),
                            SampleDesign.of(draw)),
                    target,
                    consent,
                    progress,
                    (session, keeper) -> {
                        progress.step("Drawing " + draw.percent());
                        if (dialect == SqlDialect.HIVE) {
                            session.setIfAllowed("hive.exec.reducers.bytes.per.reducer=" + draw.bytesPerReducer());
                        }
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
        if (source.equals(target)) {
            throw new Failure("A sample cannot replace the table that it is drawn from. Choose another table.");
        }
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
            progress.step("Drawing " + design.amount());
            TableDraw draw = TableDraw.on(session, fragments, table, design);
            return table.scan()
                    .over(
                            session.dialect(),
                            List.of(),
                            rows -> session.writer()
                                    .withTemporaryTable(source.database(), draw.query(rows, strata), drawn -> {
                                        Optional<Result> shares = classes.map(whole -> whole.comparedWith(
                                                ClassCounts.count(session, fragments, drawn, column)));
                                        SampleReport kept = keeper.keep(drawn, List.of(), table.withheld());
                                        return new SampleReport(kept.table(), kept.rows(), kept.leftOut(), shares);
                                    }));
        });
    }

    private static ClassCounts count(
            Session session, Fragments fragments, Table table, Optional<Column> column, Progress progress) {
        progress.step("Counting " + table.name()
                + column.map(by -> " by " + by.name()).orElse(""));
        return ClassCounts.count(session, fragments, table, column);
    }

    /** @param definition with the design and the tables read, what tells one sample from another */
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

        warehouse.requireWritable();
        progress.step("Looking at " + target);
        WritePermit permit;
        Provenance source;
        TableOwnership.Data data;
        Provenance.Comparison comparison;
        try (Session session = warehouse.open(progress)) {
            data = GeneratedData.of(session.catalog(), order.read());
            GeneratedData.requireKeptApart(data, target);
            session.writer().recover(target);
            permit = WritePermit.of(session.catalog(), target, TableOwnership.Role.SAMPLE);
            source = Provenance.of(
                    origin(session.catalog(), order), order.design().describe());
            comparison = permit.standing(session, source, consent);
        }
        return permit.write(comparison, otherSample(permit), consent, allowed -> {
            try (Session session = warehouse.open(progress)) {
                return drawing.apply(
                        session,
                        (drawn, reasons, withheld) -> keep(
                                session,
                                drawn,
                                reasons,
                                allowed,
                                TableOwnership.ofWholeTable(permit.role(), source, withheld, data),
                                progress));
            }
        });
    }

    /** The order, with what can be known of its tables' rows without reading them. */
    private static Origin origin(Catalog catalog, Order order) {
        SortedMap<String, String> inputs = new TreeMap<>();
        for (TableName name : order.read()) {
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
        SortedMap<String, String> fields = new TreeMap<>(order.definition().fields());
        fields.putAll(order.design().origin().fields());
        return new Origin(fields).with("inputs", new Origin(inputs).digest());
    }

    static String otherSample(WritePermit permit) {
        return permit.name() + " already holds a sample (" + permit.recorded().description()
                + ") with other settings or from other rows.";
    }

    private static SampleReport keep(
            Session session,
            Table drawn,
            List<String> reasons,
            WritePermit permit,
            TableOwnership ownership,
            Progress progress) {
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

        progress.step("Writing " + permit.name());
        List<Column> columns = drawn.columns().stream()
                .filter(column -> !column.name().equals(reason))
                .toList();
        String query = "SELECT "
                + Column.names(columns, dialect) + " FROM "
                + dialect.quoteIdentifier(drawn.name()) + " WHERE " + reason + " IS NULL";
        session.writer()
                .replaceTable(Replacement.counted(
                        permit, columns, false, Replacement.Format.ORC, List.of(query), List.of(kept), ownership));
        return new SampleReport(permit.name(), kept, leftOut, Optional.empty());
    }
}
