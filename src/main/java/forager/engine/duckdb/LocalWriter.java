package forager.engine.duckdb;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.NewRows;
import forager.engine.Provenance;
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
record LocalWriter(Session session, Progress progress) implements TableWriter {
    private static final int FILES_AT_ONCE = 24;

    @Override
    public void loadPartitions(List<TableLoad> loads) {
        progress.step("Writing the tables", 1);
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
        String table = DUCKDB.quoteIdentifier(permit.name());

        List<TableLoad.Part> inFiles = load.parts().stream()
                .filter(part -> !part.location().equals(TableLoad.Part.IN_WORKING_TABLE))
                .toList();
        boolean hasWorkingRows = inFiles.size() < load.parts().size();
        if (permit.existing().isEmpty() && hasWorkingRows) {
            session.execute("ALTER TABLE " + DUCKDB.quoteIdentifier(load.workingTable()) + " RENAME TO "
                    + DUCKDB.quoteIdentifier(permit.name().table()));
        } else if (permit.existing().isEmpty()) {
            createDatabase(permit.name());
            List<Column> columns = Stream.concat(load.columns().stream(), load.partitionColumns().stream())
                    .toList();
            session.execute("CREATE TABLE " + table + " " + DUCKDB.declarations(columns));
        }
        Map<String, Provenance> sources = new TreeMap<>(permit.existing()
                .flatMap(Table::ownership)
                .map(TableOwnership::sources)
                .orElse(Map.of()));
        if (permit.existing().isPresent()) {
            load.parts()
                    .forEach(part -> session.execute("DELETE FROM " + table + " WHERE "
                            + part.partition().condition(DUCKDB)));
            if (hasWorkingRows) {
                progress.part(permit.name().toString(), done, rows(load.parts()) - rows(inFiles), total);
                session.execute(
                        "INSERT INTO " + table + " BY NAME FROM " + DUCKDB.quoteIdentifier(load.workingTable()));
            }
        }
        done += rows(load.parts()) - rows(inFiles);
        // Several files in one scan keep every core busy.
        for (int from = 0; from < inFiles.size(); from += FILES_AT_ONCE) {
            List<TableLoad.Part> parts = inFiles.subList(from, Math.min(inFiles.size(), from + FILES_AT_ONCE));
            progress.part(permit.name().toString(), done, rows(parts), total);
            String keys = DuckDbSql.partitionOfFile(
                    parts.stream().map(TableLoad.Part::partition).toList());
            String files = DuckDbSql.parquet(
                    parts.stream().map(part -> Path.of(part.location())).toList());
            session.execute("INSERT INTO " + table + " BY NAME SELECT *" + keys + " FROM " + files);
            done += rows(parts);
        }
        if (!load.parts().isEmpty()) {
            progress.part("Checking " + permit.name(), done, 0, total);
            sources.putAll(load.check(session, permit.name()));
        }
        record(
                permit.name(),
                new TableOwnership(permit.role(), sources, List.of(), load.data()),
                load.partitionColumns());
    }

    @Override
    public void dropDatabaseIfEmpty(String database) {
        if (session.catalog().databases().contains(database)
                && session.catalog().tables(database).isEmpty()) {
            session.execute("DROP SCHEMA " + DUCKDB.quoteIdentifier(database));
        }
    }

    @Override
    public <T> T withTemporaryTable(String database, String query, Function<Table, T> action) {
        TableName name = new TableName("temp", "forager_" + TableWriter.newId());
        session.execute("CREATE TEMPORARY TABLE " + DUCKDB.quoteIdentifier(name.table()) + " AS " + query);
        try {
            List<Column> columns = new LocalCatalog(session).columns(name);
            return action.apply(new Table(name, Table.Kind.MANAGED, columns, List.of(), "", "", Optional.empty()));
        } finally {
            progress.cleanUp("a temporary table", () -> session.execute("DROP TABLE " + DUCKDB.quoteIdentifier(name)));
        }
    }

    @Override
    public void dropWorkingTable(TableName name) {
        session.execute("DROP TABLE IF EXISTS " + DUCKDB.quoteIdentifier(name));
    }

    @Override
    public void replaceTable(WritePermit permit, NewRows replacement, TableOwnership ownership) {
        inTransaction(() -> {
            permit.confirm(session.catalog());
            Optional<TableContents> atStake = permit.unprotectedContents(session);
            createDatabase(permit.name());
            session.execute("CREATE OR REPLACE TABLE " + DUCKDB.quoteIdentifier(permit.name()) + " AS "
                    + String.join(" UNION ALL ", replacement.queries()));
            TableContents written =
                    TableContents.ofTable(session, session.catalog().get(permit.name()));
            replacement.check().accept(written);
            atStake.ifPresent(held -> permit.requireNothingLost(held, ownership.whole(), written));
            record(permit.name(), ownership.written(written), replacement.partitionColumns());
        });
    }

    private void createDatabase(TableName table) {
        session.execute("CREATE SCHEMA IF NOT EXISTS " + DUCKDB.quoteIdentifier(table.database()));
    }

    private void record(TableName table, TableOwnership ownership, List<Column> partitionColumns) {
        Map<String, String> properties = ownership.properties(table);
        properties.put(
                LocalCatalog.PARTITION_COLUMNS,
                partitionColumns.stream().map(Column::name).collect(joining(",")));
        session.execute("COMMENT ON TABLE " + DUCKDB.quoteIdentifier(table) + " IS "
                + DUCKDB.quoteLiteral(LocalCatalog.comment(properties)));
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
