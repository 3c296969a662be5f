package forager.feature.steps;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.home.Home;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.NewRows;
import forager.engine.Partitioning;
import forager.engine.Provenance;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.TableOwnership.Role;
import forager.engine.Warehouse;
import forager.feature.pack.Fragments;
import forager.tables.GeneratedData;
import forager.tables.TablePublisher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs steps on one table: on its first rows for a preview, and on all of them in its warehouse.
 *
 * @param others gives a table to join, or fails in words for the user. A run on all rows looks them up anew.
 */
public record StepRunner(Table table, Fragments fragments, Function<TableName, Table> others) {
    public static final int PREVIEWED_ROWS = 1000;
    public static final int PREVIEWED_JOINED_ROWS = 10_000;

    /**
     * @param partial whether it sums up or sorts only the first of the table's rows
     * @param notes what to know about its joins
     */
    public record Preview(Result rows, boolean partial, List<String> notes) {}

    public StepRunner(Table table, Fragments fragments) {
        this(table, fragments, name -> {
            throw new Failure("There is no table " + name + ".");
        });
    }

    public StepRunner knowing(Function<TableName, Table> tables) {
        return new StepRunner(table, fragments, tables);
    }

    private StepRunner knowing(Catalog catalog) {
        Map<TableName, Table> found = new HashMap<>();
        return knowing(name -> found.computeIfAbsent(name, catalog::get));
    }

    public StepPlan plan(List<Step> steps, SqlDialect dialect) {
        return plan(steps, table.scan().where(dialect), Map.of(), dialect);
    }

    /** @param joinedRows what goes after FROM for the joined tables that are not read in the plain way */
    private StepPlan plan(List<Step> steps, String rows, Map<TableName, String> joinedRows, SqlDialect dialect) {
        Function<TableName, Relation.Source> tables = name -> {
            Table other = others.apply(name);
            return source(other, joinedRows.getOrDefault(name, other.scan().where(dialect)), dialect);
        };
        return StepPlan.of(steps, source(table, rows, dialect), tables, dialect, fragments);
    }

    private static Relation.Source source(Table read, String rows, SqlDialect dialect) {
        return new Relation.Source(read.withNulls(rows, dialect), read.allColumns());
    }

    /**
     * On this computer, so that an edit costs the cluster nothing.
     *
     * @param joinedRows the first rows of each joined table
     */
    public Preview preview(
            List<Step> steps, Result firstRows, Map<TableName, Result> joinedRows, Home home, Progress progress)
            throws IOException {
        return StepPreviewer.fromRows(this, steps, firstRows, joinedRows, home, progress);
    }

    /** In a warehouse whose scans are cheap, where the first rows can be matched with the whole of each joined table. */
    public Preview previewIn(Session session, List<Step> steps, Result firstRows) {
        String first =
                "(SELECT * FROM " + table.scan().where(session.dialect()) + " LIMIT " + PREVIEWED_ROWS + ") first_rows";
        return StepPreviewer.run(
                session, plan(steps, first, Map.of(), session.dialect()), firstRows.cutOff(), List.of());
    }

    /** Hands the action the outcome, compiled so that the server takes it. */
    public <T> T over(Session session, List<Step> steps, Function<Relation, T> action) {
        return planned(session, steps, plan -> action.apply(plan.whole()));
    }

    /** The same, and first warns of each join that multiplied rows. */
    public <T> T overAndWarn(Session session, List<Step> steps, Progress progress, Function<Relation, T> action) {
        return planned(session, steps, plan -> {
            if (!plan.joins().isEmpty()) {
                progress.step("Checking the joins", 0.3);
                plan.multiplied(session).forEach(progress::warn);
                progress.step("Running the steps", 0.7);
            }
            return action.apply(plan.whole());
        });
    }

    private <T> T planned(Session session, List<Step> steps, Function<StepPlan, T> action) {
        SqlDialect dialect = session.dialect();
        dialect.requireKnown();
        StepRunner current = knowing(session.catalog());
        return table.scan()
                .over(
                        dialect,
                        rows -> current.scanning(
                                Step.joinedTables(steps),
                                new HashMap<>(),
                                dialect,
                                joinedRows -> action.apply(current.plan(steps, rows, joinedRows, dialect))));
    }

    /** A server in strict mode may want a filter on the partitions of any of the tables. */
    private <T> T scanning(
            List<TableName> names,
            Map<TableName, String> rows,
            SqlDialect dialect,
            Function<Map<TableName, String>, T> action) {
        if (names.isEmpty()) {
            return action.apply(rows);
        }
        return others.apply(names.get(0)).scan().over(dialect, from -> {
            rows.put(names.get(0), from);
            return scanning(names.subList(1, names.size()), rows, dialect, action);
        });
    }

    /**
     * Writes the outcome as a table, which on Hive is Parquet. Returns its number of rows.
     *
     * @param partitionBy a column of the outcome
     */
    public long write(
            Warehouse warehouse,
            List<Step> steps,
            TableName target,
            Optional<String> partitionBy,
            Consent consent,
            Progress progress) {
        List<TableName> inputs;
        TableOwnership ownership;
        try (Session session = warehouse.open(progress)) {
            StepRunner current = knowing(session.catalog());
            StepPlan plan = current.plan(steps, session.dialect());
            partitionBy.ifPresent(plan.whole()::column);
            List<Table> read = Stream.concat(
                            Stream.of(table), Step.joinedTables(steps).stream().map(current.others))
                    .toList();
            inputs = List.copyOf(TablesRead.behind(session, read));
            ownership = TableOwnership.ofWholeTable(
                    Role.OUTCOME,
                    Provenance.described("steps on " + table.name()),
                    current.withheld(plan),
                    read.stream()
                                    .anyMatch(each ->
                                            GeneratedData.of(session.catalog(), each) == TableOwnership.Data.GENERATED)
                            ? TableOwnership.Data.GENERATED
                            : TableOwnership.Data.REAL);
        }
        TablePublisher publisher =
                TablePublisher.prepare(warehouse, target, inputs, catalog -> ownership, consent, progress);
        return publisher.publish(() -> {
            try (Session session = warehouse.open(progress)) {
                progress.step("Running the steps", 0.7);
                Function<Table, Long> keep =
                        rows -> keep(session, rows, publisher, partitionBy.map(rows::column), progress);
                String database = target.database();
                return overAndWarn(
                        session,
                        steps,
                        progress,
                        outcome -> session.writer().withTemporaryTable(database, outcome.unsorted(), keep));
            }
        });
    }

    /** A column that is never a model's feature stays so when a join brings it in, under whatever name. */
    private List<String> withheld(StepPlan plan) {
        List<String> names = new ArrayList<>(table.withheld());
        plan.joins().forEach((index, join) -> {
            List<String> theirs =
                    others.apply(((Step.Join) plan.steps().get(index)).table()).withheld();
            join.added().forEach((column, name) -> {
                if (theirs.contains(column.name())) {
                    names.add(name);
                }
            });
        });
        return names;
    }

    private long keep(
            Session session, Table rows, TablePublisher publisher, Optional<Column> partition, Progress progress) {
        SqlDialect dialect = session.dialect();
        if (partition.isPresent() && rows.columns().size() == 1) {
            throw new Failure("A table needs a column besides its partition column.");
        }
        List<Column> ordered = rows.columns().stream()
                .sorted(Comparator.comparing(column -> partition.equals(Optional.of(column))))
                .toList();
        List<Column> columns = dialect.inParquet(ordered);
        if (!columns.equals(ordered)) {
            progress.warn(
                    "On a cluster, Forager keeps timestamps in Parquet as text, which the date functions take as it is.");
        }
        String select = ordered.stream()
                .map(column -> (columns.contains(column) ? "%1$s" : "cast(%1$s AS string) AS %1$s")
                        .formatted(dialect.quoteIdentifier(column.name())))
                .collect(joining(", ", "SELECT ", " FROM "));
        List<String> queries = partition
                .map(column -> Partitioning.of(session, column, rows.scan().where(dialect)).batches(dialect).stream()
                        .map(batch -> select + rows.scan().where(dialect, batch))
                        .toList())
                .orElse(List.of(select + rows.scan().where(dialect)));
        // Parquet cannot hold them.
        boolean hasUnions =
                columns.stream().anyMatch(column -> column.dataType().hasUnion());
        Row counts = rows.scan().count(session, ordered);
        NewRows outcome = NewRows.counted(columns, partition.isPresent() ? 1 : 0, queries, counts.counts());
        publisher.write(session, hasUnions ? outcome : outcome.inParquet(), progress);
        return counts.count(0);
    }
}
