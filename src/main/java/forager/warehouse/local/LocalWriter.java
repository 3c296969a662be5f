package forager.warehouse.local;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.job.Progress;
import forager.script.TableName;
import forager.warehouse.Claim;
import forager.warehouse.Column;
import forager.warehouse.Contents;
import forager.warehouse.Mark;
import forager.warehouse.Provenance;
import forager.warehouse.Replacement;
import forager.warehouse.Session;
import forager.warehouse.Table;
import forager.warehouse.TableLoad;
import forager.warehouse.TableWriter;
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
        Claim claim = load.claim();
        claim.confirm(session.catalog());
        String table = LOCAL.name(claim.name());

        List<TableLoad.Part> inFiles = load.parts().stream()
                .filter(part -> !part.location().equals(TableLoad.Part.IN_WORKING_TABLE))
                .toList();
        boolean hasWorkingRows = inFiles.size() < load.parts().size();
        if (claim.existing().isEmpty() && hasWorkingRows) {
            session.execute("ALTER TABLE " + LOCAL.name(load.workingTable()) + " RENAME TO "
                    + LOCAL.name(claim.name().table()));
        } else if (claim.existing().isEmpty()) {
            createDatabase(claim.name());
            List<Column> columns = Stream.concat(load.columns().stream(), load.partitionColumns().stream())
                    .toList();
            session.execute("CREATE TABLE " + table + " " + Column.declarations(columns, LOCAL));
        }
        Map<String, Provenance> sources = new TreeMap<>(
                claim.existing().flatMap(Table::mark).map(Mark::sources).orElse(Map.of()));
        if (claim.existing().isPresent()) {
            load.parts()
                    .forEach(part -> session.execute("DELETE FROM " + table + " WHERE "
                            + part.partition().condition(LOCAL)));
            if (hasWorkingRows) {
                progress.part(claim.name().toString(), done, rows(load.parts()) - rows(inFiles), total);
                session.execute("INSERT INTO " + table + " BY NAME FROM " + LOCAL.name(load.workingTable()));
            }
        }
        done += rows(load.parts()) - rows(inFiles);
        // Several files in one scan keep every core busy.
        for (int from = 0; from < inFiles.size(); from += FILES_AT_ONCE) {
            List<TableLoad.Part> parts = inFiles.subList(from, Math.min(inFiles.size(), from + FILES_AT_ONCE));
            progress.part(claim.name().toString(), done, rows(parts), total);
            session.execute("INSERT INTO " + table + " BY NAME SELECT *"
                    + LocalSession.partitionOfFile(
                            parts.stream().map(TableLoad.Part::partition).toList())
                    + parts.stream()
                            .map(part -> LocalSession.fileToRead(Path.of(part.location())))
                            .collect(joining(", ", " FROM read_parquet([", "], hive_partitioning = false)")));
            done += rows(parts);
        }
        if (!load.parts().isEmpty()) {
            progress.part("Checking " + claim.name(), done, 0, total);
            sources.putAll(load.check(session, claim.name()));
        }
        Map<String, String> properties =
                new Mark(claim.role(), sources, List.of(), load.data()).properties(claim.name());
        properties.put(
                LocalCatalog.PARTITION_COLUMNS,
                load.partitionColumns().stream().map(Column::name).collect(joining(",")));
        mark(claim.name(), properties);
    }

    @Override
    public void dropDatabaseIfEmpty(String database) {
        if (session.catalog().databases().contains(database)
                && session.catalog().tables(database).isEmpty()) {
            session.execute("DROP SCHEMA " + LOCAL.name(database));
        }
    }

    @Override
    public <T> T withTemporaryTable(String database, String query, Function<Table, T> action) {
        TableName name = new TableName("temp", "forager_" + TableWriter.newLoadId());
        session.execute("CREATE TEMPORARY TABLE " + LOCAL.name(name.table()) + " AS " + query);
        try {
            List<Column> columns = new LocalCatalog(session).columns(name);
            return action.apply(new Table(name, Table.Kind.MANAGED, columns, List.of(), "", "", Optional.empty()));
        } finally {
            progress.cleanUp("a temporary table", () -> session.execute("DROP TABLE " + LOCAL.name(name)));
        }
    }

    @Override
    public void replaceTable(Replacement replacement) {
        Claim claim = replacement.claim();
        inTransaction(() -> {
            claim.confirm(session.catalog());
            Optional<Contents> atStake = claim.atStake(session);
            createDatabase(claim.name());
            session.execute("CREATE OR REPLACE TABLE " + LOCAL.name(claim.name()) + " AS "
                    + String.join(" UNION ALL ", replacement.queries()));
            Contents written = Contents.ofTable(session, session.catalog().get(claim.name()));
            replacement.check().accept(written);
            atStake.ifPresent(
                    held -> claim.requireNothingLost(held, replacement.mark().whole(), written));
            Map<String, String> properties = replacement.properties(written);
            properties.put(
                    LocalCatalog.PARTITION_COLUMNS,
                    replacement.partitionColumns().stream().map(Column::name).collect(joining(",")));
            mark(claim.name(), properties);
        });
    }

    private void createDatabase(TableName table) {
        session.execute("CREATE SCHEMA IF NOT EXISTS " + LOCAL.name(table.database()));
    }

    private void mark(TableName table, Map<String, String> properties) {
        session.execute(
                "COMMENT ON TABLE " + LOCAL.name(table) + " IS " + LOCAL.text(LocalCatalog.comment(properties)));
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
