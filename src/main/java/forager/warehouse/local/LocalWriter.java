package forager.warehouse.local;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.job.Progress;
import forager.script.TableName;
import forager.warehouse.Claim;
import forager.warehouse.Column;
import forager.warehouse.Mark;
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
    private final Session session;
    private final Progress progress;

    LocalWriter(Session session, Progress progress) {
        this.session = session;
        this.progress = progress;
    }

    @Override
    public void loadPartitions(List<TableLoad> loads) {
        progress.step("Writing the tables");
        long total = loads.stream().mapToLong(LocalWriter::rows).sum();
        inTransaction(() -> {
            long done = 0;
            for (TableLoad load : loads) {
                load(load, done, total);
                done += rows(load);
            }
        });
    }

    private static long rows(TableLoad load) {
        return load.parts().stream().mapToLong(part -> part.counts().get(0)).sum();
    }

    private void load(TableLoad load, long done, long total) {
        Claim claim = load.claim();
        claim.confirm(session.catalog());
        String table = LOCAL.name(claim.name());

        if (claim.existing().isEmpty()) {
            createDatabase(claim.name());
            List<Column> columns = Stream.concat(load.columns().stream(), load.partitionColumns().stream())
                    .toList();
            session.execute("CREATE TABLE " + table + " " + Column.declarations(columns, LOCAL));
        }
        Map<String, String> sources = new TreeMap<>(claim.sources());
        for (TableLoad.Part part : load.parts()) {
            progress.part(
                    claim.name() + " " + part.partition(), done, part.counts().get(0), total);
            session.execute(
                    "DELETE FROM " + table + " WHERE " + part.partition().condition(LOCAL));
            session.execute("INSERT INTO " + table + " BY NAME SELECT *"
                    + part.partition().asColumns(LOCAL) + " FROM " + LocalSession.parquet(Path.of(part.location())));
            sources.put(part.partition().key(), part.record());
            done += part.counts().get(0);
        }
        if (!load.parts().isEmpty()) {
            progress.part("Checking " + claim.name(), done, 0, total);
            load.check(session, claim.name());
        }
        Map<String, String> properties = new Mark(claim.role(), sources, List.of()).properties(claim.name());
        properties.put(
                LocalCatalog.PARTITION_COLUMNS,
                load.partitionColumns().stream().map(Column::name).collect(joining(",")));
        mark(claim.name(), properties);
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
            createDatabase(claim.name());
            session.execute("CREATE OR REPLACE TABLE " + LOCAL.name(claim.name()) + " AS "
                    + String.join(" UNION ALL ", replacement.queries()));
            replacement.check(session, claim.name());
            Map<String, String> properties = replacement.properties();
            replacement
                    .partitionColumn()
                    .ifPresent(column -> properties.put(LocalCatalog.PARTITION_COLUMNS, column.name()));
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
