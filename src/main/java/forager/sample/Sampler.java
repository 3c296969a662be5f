package forager.sample;

import static java.util.stream.Collectors.joining;

import forager.job.BadRequest;
import forager.job.Consent;
import forager.job.Failure;
import forager.job.Progress;
import forager.pack.Arguments;
import forager.pack.Fragments;
import forager.pack.Pack;
import forager.pack.SampleRecipe;
import forager.script.Dialect;
import forager.script.Digests;
import forager.script.TableName;
import forager.warehouse.Catalog;
import forager.warehouse.Claim;
import forager.warehouse.Column;
import forager.warehouse.Mark;
import forager.warehouse.MissingTable;
import forager.warehouse.Row;
import forager.warehouse.Session;
import forager.warehouse.Table;
import forager.warehouse.Warehouse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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
        Dialect dialect = warehouse.dialect();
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
                            recipe.query().render(dialect, values),
                            arguments.database(),
                            read,
                            pack.name() + new TreeMap<>(arguments.values()),
                            recipe.reasons()),
                    draw,
                    target,
                    consent,
                    progress);
        } catch (MissingTable e) {
            throw e.inPack(pack.name(), arguments.database());
        }
    }

    /** Row by row: equal rows are numbered, so that each is drawn on its own. */
    public SampleReport sampleTable(
            TableName source, Fragments fragments, Draw draw, TableName target, Consent consent, Progress progress) {
        if (source.equals(target)) {
            throw new Failure("A sample cannot replace the table that it is drawn from. Choose another table.");
        }
        Table table;
        try (Session session = warehouse.open(progress)) {
            table = session.catalog().get(source);
        }
        String query = new RowDraw(warehouse.dialect(), fragments).query(table, draw);
        return sample(
                new Order(query, source.database(), List.of(source), source.toString(), List.of()),
                draw,
                target,
                consent,
                progress);
    }

    /** @param definition with the draw and the tables read, what tells one sample from another */
    private record Order(
            String query, String database, List<TableName> read, String definition, List<String> reasons) {}

    private SampleReport sample(Order order, Draw draw, TableName target, Consent consent, Progress progress) {
        if (order.database().equals(Claim.DEMO_DATABASE) != target.database().equals(Claim.DEMO_DATABASE)) {
            throw new BadRequest("Generated rows stay in the database " + Claim.DEMO_DATABASE
                    + ", and real ones out of it. Choose another table.");
        }
        warehouse.requireWritable();
        progress.step("Looking at " + target);
        Claim claim;
        String source;
        try (Session session = warehouse.open(progress)) {
            session.writer().recover(target);
            claim = Claim.of(session.catalog(), target, Mark.Role.SAMPLE);
            source = draw.percent() + " with seed " + draw.seed() + " #"
                    + Digests.of(order.definition() + contents(session.catalog(), order.read()))
                            .substring(0, 16);
        }
        askToReplace(claim, source, consent);

        try (Session session = warehouse.open(progress)) {
            progress.step("Drawing " + draw.percent());
            return session.writer()
                    .withTemporaryTable(
                            order.database(),
                            order.query(),
                            drawn -> keep(session, drawn, order.reasons(), claim, source, progress));
        }
    }

    /** What can be known of tables' rows without reading them. */
    private static String contents(Catalog catalog, List<TableName> tables) {
        return tables.stream()
                .map(catalog::get)
                .map(table -> table.mark().map(Mark::sources).orElse(Map.of()) + " " + catalog.partitions(table))
                .collect(joining("\n"));
    }

    static void askToReplace(Claim claim, String source, Consent consent) {
        String earlier = claim.sources().getOrDefault(Mark.WHOLE_TABLE, "");
        if (claim.existing().isPresent() && !earlier.equals(source)) {
            consent.require(claim.name() + " already holds a sample (" + earlier.replaceFirst(" #.*", "")
                    + ") with other settings or from other rows.");
        }
    }

    private static SampleReport keep(
            Session session, Table drawn, List<String> reasons, Claim claim, String source, Progress progress) {
        Dialect dialect = session.dialect();
        progress.step("Counting the drawn rows");
        String reason = reasons.isEmpty() ? "CAST(NULL AS STRING)" : SampleRecipe.LEFT_OUT;
        Map<String, Long> leftOut = new LinkedHashMap<>();
        reasons.forEach(each -> leftOut.put(each, 0L));
        long kept = 0;
        String counting = "SELECT reason, count(*) FROM (SELECT " + reason + " AS reason FROM "
                + dialect.name(drawn.name()) + ") d GROUP BY reason";
        for (Row row : session.query(counting).rows()) {
            if (row.get(0) == null) {
                kept = row.count(1);
            } else {
                leftOut.put(row.text(0), row.count(1));
            }
        }

        progress.step("Writing " + claim.name());
        List<Column> columns = drawn.columns().stream()
                .filter(column -> !column.name().equals(reason))
                .toList();
        String query = "SELECT "
                + columns.stream().map(column -> dialect.name(column.name())).collect(joining(", ")) + " FROM "
                + dialect.name(drawn.name()) + " WHERE " + reason + " IS NULL";
        session.writer().replaceTable(claim, columns, query, kept, source);
        return new SampleReport(claim.name(), kept, leftOut, source);
    }
}
