package forager.feature.optimize;

import static java.util.Objects.requireNonNullElse;

import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Capability;
import forager.engine.Catalog;
import forager.engine.NewRows;
import forager.engine.Partition;
import forager.engine.Provenance;
import forager.engine.Session;
import forager.engine.Staleness;
import forager.engine.Table;
import forager.engine.TableContents;
import forager.engine.TableOwnership;
import forager.engine.TableOwnership.Role;
import forager.engine.Warehouse;
import forager.tables.GeneratedData;
import forager.tables.TablePublisher;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;

/** The copy is ORC, partitioned as the original is. The original is only read. */
public record Optimizer(Warehouse warehouse) {
    /** Hive's default for one task. */
    private static final int PARTITIONS_AT_ONCE = 100;

    private static final int MAX_PARTITIONS = 5000;

    /** @param bytes the files' size, if the metastore has it */
    public record CopyPlan(Table table, List<Partition> partitions, OptionalLong bytes, TableOwnership.Data data) {
        public String whatIsRead() {
            return "This reads all of " + table.name() + " twice, to copy it and to check the copy: "
                    + (partitions.isEmpty() ? "" : Quantities.count(partitions.size(), "partition") + ", ")
                    + (bytes.isPresent() ? "about " + Quantities.bytes(bytes.getAsLong()) : "an unknown amount")
                    + " of " + table.format()
                    + ". The table stays as it is, and the copy does not follow later changes to it: Forager says when it is out of date.";
        }

        /** In a database of its own and under the same name, so that a pack can be pointed at it. Generated rows stay in theirs. */
        public TableName defaultTable(Warehouse warehouse) {
            TableName source = table.name();
            String database = warehouse.writeDatabase().orElse(source.database() + "_orc");
            return data == TableOwnership.Data.GENERATED || database.equals(source.database())
                    ? source.sibling(source.table() + "_orc")
                    : new TableName(database, source.table());
        }
    }

    /** Reads no rows. */
    public CopyPlan describe(TableName source, Progress progress) {
        if (warehouse.can(Capability.LOCAL_FILES)) {
            throw new BadRequest("Local's tables are columnar already. Choose a cluster.");
        }
        try (Session session = warehouse.open(progress)) {
            Table table = session.catalog().get(source);
            if (table.kind() == Table.Kind.VIEW) {
                throw new Failure(source + " is a view. Optimize the tables that it reads.");
            }
            List<Partition> partitions = session.catalog().partitions(table);
            if (partitions.size() > MAX_PARTITIONS) {
                throw new Failure(source + " has more than " + Quantities.count(MAX_PARTITIONS, "partition")
                        + ", the most that Forager copies.");
            }
            return new CopyPlan(
                    table, partitions, session.catalog().bytes(source), GeneratedData.of(session.catalog(), table));
        }
    }

    /** Returns the number of rows. */
    public long copy(CopyPlan order, TableName target, Consent consent, Progress progress) {
        Table table = order.table();
        if (table.name().equals(target)) {
            throw new BadRequest("The copy cannot replace its original. Choose another table.");
        }
        // The original is described before any row is read, so that a change from now on shows.
        Function<Catalog, TableOwnership> description = catalog -> {
            Provenance source = Provenance.of(
                    Staleness.originOfCopy(catalog, table), table.name().toString());
            return TablePublisher.derivedFrom(catalog, table, Role.COPY, source);
        };
        TablePublisher publisher =
                TablePublisher.prepare(warehouse, target, List.of(table.name()), description, consent, progress);
        return publisher.publish(() -> write(order, publisher, progress));
    }

    private long write(CopyPlan order, TablePublisher publisher, Progress progress) {
        Table table = order.table();
        try (Session session = warehouse.open(progress)) {
            progress.step("Reading " + table.name(), 0.25);
            TableContents original = TableContents.ofTable(session, table);
            Consumer<TableContents> check = written -> {
                if (!written.hasSameRowsAs(original)) {
                    throw new Failure("The copy's rows differ from those of " + table.name()
                            + ", which may have changed meanwhile. Nothing was kept.");
                }
            };
            int keys = table.partitionColumns().size();
            publisher.write(
                    session,
                    new NewRows(table.allColumns(), keys, NewRows.Format.ORC, queries(order, session.dialect()), check),
                    progress);
            try {
                progress.step("Gathering statistics", 1);
                session.execute("ANALYZE TABLE "
                        + session.dialect().quoteIdentifier(publisher.permit().name()) + " COMPUTE STATISTICS");
            } catch (Failure | CancellationException e) {
                progress.warn("The copy is whole, but the metastore has no statistics of it. "
                        + requireNonNullElse(e.getMessage(), ""));
            }
            return original.rows();
        }
    }

    private static List<String> queries(CopyPlan order, SqlDialect dialect) {
        Table table = order.table();
        String select = "SELECT " + dialect.names(table.allColumns()) + " FROM ";
        if (table.partitionColumns().isEmpty()) {
            return List.of(select + table.scan().where(dialect));
        }
        return table.scan().inBatches(dialect, order.partitions(), PARTITIONS_AT_ONCE).stream()
                .map(select::concat)
                .toList();
    }
}
