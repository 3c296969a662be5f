package forager.engine.duckdb;

import static forager.core.sql.SqlDialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Provenance;
import forager.engine.Replacement;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableContents;
import forager.engine.TableLoad;
import forager.engine.TableOwnership;
import forager.engine.TableWriter;
import forager.engine.WritePermit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Each write is one DuckDB transaction. */
final class LocalWriter implements TableWriter {
    private static final int FILES_AT_ONCE = 24;

    private final Session session;
    private final Progress progress;

    LocalWriter(Session session, Progress progress) {
        this.session = session;
        this.progress = progress;
    }

    @Override
    public void loadPartitions(List<TableLoad> loads) {
        progress.step("Writing the tables");
        long total = loads.stream().mapToLong(load -> rows(load.parts())).sum();
        inTransaction(() -> {
            long done = 0;
            for (TableLoad load : loads) {
                load(load, done, total);
                done += rows(load.parts());
            }
        });
    }

    private static long rows(List<TableLoad.Part> parts) {
        return parts.stream().mapToLong(part -> part.counts().get(0)).sum();
    }

    private void load(TableLoad load, long done, long total) {
        WritePermit permit = load.permit();
        permit.confirm(session.catalog());
        String table = LOCAL.quoteIdentifier(permit.name());

        List<TableLoad.Part> inFiles = load.parts().stream()
                .filter(part -> !part.location().equals(TableLoad.Part.IN_WORKING_TABLE))
                .toList();
        boolean hasWorkingRows = inFiles.size() < load.parts().size();
        if (permit.existing().isEmpty() && hasWorkingRows) {
            session.execute("ALTER TABLE " + LOCAL.quoteIdentifier(load.workingTable()) + " RENAME TO "
                    + LOCAL.quoteIdentifier(permit.name().table()));
        } else if (permit.existing().isEmpty()) {
            createDatabase(permit.name());
            List<Column> columns = Stream.concat(load.columns().stream(), load.partitionColumns().stream())
                    .toList();
            session.execute("CREATE TABLE " + table + " " + Column.declarations(columns, LOCAL));
        }
        Map<String, Provenance> sources = new TreeMap<>(permit.existing()
                .flatMap(Table::ownership)
                .map(TableOwnership::sources)
                .orElse(Map.of()));
        if (permit.existing().isPresent()) {
            load.parts()
                    .forEach(part -> session.execute("DELETE FROM " + table + " WHERE "
                            + part.partition().condition(LOCAL)));
            if (hasWorkingRows) {
                progress.part(permit.name().toString(), done, rows(load.parts()) - rows(inFiles), total);
                session.execute("INSERT INTO " + table + " BY NAME FROM " + LOCAL.quoteIdentifier(load.workingTable()));
            }
        }
        done += rows(load.parts()) - rows(inFiles);
        // Several files in one scan keep every core busy.
        for (int from = 0; from < inFiles.size(); from += FILES_AT_ONCE) {
            List<TableLoad.Part> parts = inFiles.subList(from, Math.min(inFiles.size(), from + FILES_AT_ONCE));
            progress.part(permit.name().toString(), done, rows(parts), total);
            session.execute("INSERT INTO " + table + " BY NAME SELECT *"
                    + DuckDbSession.partitionOfFile(
                            parts.stream().map(TableLoad.Part::partition).toList())
                    + parts.stream()
                            .map(part -> DuckDbSession.fileToRead(Path.of(part.location())))
                            .collect(joining(", ", " FROM read_parquet([", "], hive_partitioning = false)")));
            done += rows(parts);
        }
        if (!load.parts().isEmpty()) {
            progress.part("Checking " + permit.name(), done, 0, total);
            sources.putAll(load.check(session, permit.name()));
        }
        Map<String, String> properties =
                new TableOwnership(permit.role(), sources, List.of(), load.data()).properties(permit.name());
        properties.put(
                LocalCatalog.PARTITION_COLUMNS,
                load.partitionColumns().stream().map(Column::name).collect(joining(",")));
        mark(permit.name(), properties);
    }

    @Override
    public void dropDatabaseIfEmpty(String database) {
        if (session.catalog().databases().contains(database)
                && session.catalog().tables(database).isEmpty()) {
            session.execute("DROP SCHEMA " + LOCAL.quoteIdentifier(database));
        }
    }

    @Override
    public <T> T withTemporaryTable(String database, String query, Function<Table, T> action) {
        TableName name = new TableName("temp", "forager_" + TableWriter.newLoadId());
        session.execute("CREATE TEMPORARY TABLE " + LOCAL.quoteIdentifier(name.table()) + " AS " + query);
        try {
            List<Column> columns = new LocalCatalog(session).columns(name);
            return action.apply(new Table(name, Table.Kind.MANAGED, columns, List.of(), "", "", Optional.empty()));
        } finally {
            progress.cleanUp("a temporary table", () -> session.execute("DROP TABLE " + LOCAL.quoteIdentifier(name)));
        }
    }

    @Override
    public void replaceTable(Replacement replacement) {
        WritePermit permit = replacement.permit();
        inTransaction(() -> {
            permit.confirm(session.catalog());
            Optional<TableContents> atStake = permit.unprotectedContents(session);
            createDatabase(permit.name());
            session.execute("CREATE OR REPLACE TABLE " + LOCAL.quoteIdentifier(permit.name()) + " AS "
                    + String.join(" UNION ALL ", replacement.queries()));
            TableContents written =
                    TableContents.ofTable(session, session.catalog().get(permit.name()));
            replacement.check().accept(written);
            atStake.ifPresent(held ->
                    permit.requireNothingLost(held, replacement.ownership().whole(), written));
            Map<String, String> properties = replacement.properties(written);
            properties.put(
                    LocalCatalog.PARTITION_COLUMNS,
                    replacement.partitionColumns().stream().map(Column::name).collect(joining(",")));
            mark(permit.name(), properties);
        });
    }

    private void createDatabase(TableName table) {
        session.execute("CREATE SCHEMA IF NOT EXISTS " + LOCAL.quoteIdentifier(table.database()));
    }

    private void mark(TableName table, Map<String, String> properties) {
        session.execute("COMMENT ON TABLE " + LOCAL.quoteIdentifier(table) + " IS "
                + LOCAL.quoteLiteral(LocalCatalog.comment(properties)));
    }

    private void inTransaction(Runnable work) {
        session.execute("BEGIN");
        try {
            work.run();
            progress.checkCancelled();
        } catch (RuntimeException e) {
            progress.cleanUp("the unfinished rows", () -> session.execute("ROLLBACK"));
            throw e;
        }
        progress.shielded(() -> session.execute("COMMIT"));
    }
}
