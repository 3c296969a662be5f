package forager.feature.steps;

import static forager.engine.Dialects.DUCKDB;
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
import forager.engine.duckdb.Appender;
import forager.engine.duckdb.ScratchDb;
import forager.feature.pack.Fragments;
import forager.tables.TablePublisher;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Runs steps on one table: on its first rows for a preview, and on all of them in its warehouse. */
public record StepRunner(Table table, Fragments fragments) {
    public static final int PREVIEWED_ROWS = 1000;

    /** @param partial whether it sums up or sorts only the first of the table's rows */
    public record Preview(Result rows, boolean partial) {}

    public StepPlan plan(List<Step> steps, SqlDialect dialect) {
        return plan(steps, table.scan().where(dialect), dialect);
    }

    private StepPlan plan(List<Step> steps, String rows, SqlDialect dialect) {
        String values = table.allColumns().stream()
                .map(column -> table.value(column, dialect) + " AS " + dialect.quoteIdentifier(column.name()))
                .collect(joining(", "));
        boolean plain = table.partitionColumns().stream()
                .allMatch(column -> table.value(column, dialect).equals(dialect.quoteIdentifier(column.name())));
        String from = plain ? rows : "(SELECT " + values + " FROM " + rows + ") source";
        return StepPlan.of(steps, from, table.allColumns(), dialect, fragments);
    }

    /** On this computer, so that an edit costs the cluster nothing. */
    public Preview preview(List<Step> steps, Result firstRows, Home home, Progress progress) throws IOException {
        try (ScratchDb db = ScratchDb.open(home, progress);
                Appender appender = db.append("first_rows")) {
            firstRows.sendTo(appender);
            appender.flush();
            StepPlan plan = StepPlan.of(steps, "(" + appender.query() + ")", table.allColumns(), DUCKDB, fragments);
            return new Preview(db.query(plan.outcome().query()), plan.summarises() && firstRows.cutOff());
        }
    }

    /** Hands the action the outcome, compiled so that the server takes it. */
    public <T> T over(Session session, List<Step> steps, Function<Relation, T> action) {
        SqlDialect dialect = session.dialect();
        dialect.requireKnown();
        return table.scan()
                .over(dialect, rows -> action.apply(plan(steps, rows, dialect).whole()));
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
        partitionBy.ifPresent(plan(steps, warehouse.dialect()).whole()::column);
        Function<Catalog, TableOwnership> description = catalog -> TablePublisher.derivedFrom(
                catalog, table, Role.OUTCOME, Provenance.described("steps on " + table.name()));
        TablePublisher publisher =
                TablePublisher.prepare(warehouse, target, List.of(table.name()), description, consent, progress);
        return publisher.publish(() -> {
            try (Session session = warehouse.open(progress)) {
                progress.step("Running the steps");
                Function<Table, Long> keep =
                        rows -> keep(session, rows, publisher, partitionBy.map(rows::column), progress);
                String database = target.database();
                return over(
                        session,
                        steps,
                        outcome -> session.writer().withTemporaryTable(database, outcome.unsorted(), keep));
            }
        });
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
