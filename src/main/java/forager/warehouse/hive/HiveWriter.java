package forager.warehouse.hive;

import static forager.script.Dialect.HIVE;

import forager.job.Failure;
import forager.job.Progress;
import forager.script.TableName;
import forager.warehouse.Claim;
import forager.warehouse.Column;
import forager.warehouse.Mark;
import forager.warehouse.Session;
import forager.warehouse.Table;
import forager.warehouse.TableLoad;
import forager.warehouse.TableWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** New data goes to a new directory, is checked there, and is then switched in by location or by rename. */
final class HiveWriter implements TableWriter {
    private final Session session;
    private final HiveCatalog catalog;
    private final Progress progress;

    HiveWriter(Session session, Progress progress) {
        this.session = session;
        this.catalog = new HiveCatalog(session);
        this.progress = progress;
    }

    @Override
    public void loadPartitions(List<TableLoad> loads) {
        List<PartitionSwitch> switches = loads.stream()
                .map(load -> new PartitionSwitch(session, progress, load))
                .toList();
        Changes.allOrNothing(session, progress, changes -> {
            loads.forEach(
                    load -> changes.createDatabaseIfMissing(load.claim().name().database()));
            switches.forEach(PartitionSwitch::check);
            progress.step("Switching the tables over");
            loads.forEach(load -> load.claim().confirm(catalog));
            progress.shielded(() -> switches.forEach(each -> each.apply(changes)));
        });
    }

    @Override
    public <T> T withTemporaryTable(String database, String query, Function<Table, T> action) {
        TableName name = new TableName(database, "forager_" + TableWriter.newLoadId());
        try {
            session.execute("CREATE TEMPORARY TABLE " + HIVE.name(name) + " STORED AS ORC AS " + query);
            return action.apply(catalog.get(name));
        } finally {
            progress.cleanUp("a temporary table", () -> session.execute("DROP TABLE IF EXISTS " + HIVE.name(name)));
        }
    }

    /** The table is ORC, because Hive shifts Parquet timestamps that fall in the server's clock change. */
    @Override
    public void replaceTable(Claim claim, List<Column> columns, String query, long expectedRows, String source) {
        TableName name = claim.name();
        String loadId = TableWriter.newLoadId();
        TableName fresh = name.sibling("forager_new_" + loadId);
        TableName old = name.sibling("forager_old_" + loadId);
        Map<String, String> properties = new Mark(claim.role(), Map.of(Mark.WHOLE_TABLE, source)).properties(name);
        properties.put("external.table.purge", "true");

        Changes.allOrNothing(session, progress, changes -> {
            changes.createDatabaseIfMissing(name.database());
            // No table's name has a hyphen, so this is no other table's default directory.
            String location = catalog.databaseLocation(name.database()) + "/" + name.table() + "-" + loadId;
            changes.make(
                    "CREATE EXTERNAL TABLE " + HIVE.name(fresh) + " " + Changes.declarations(columns)
                            + " STORED AS ORC LOCATION " + HIVE.text(location) + " " + Changes.properties(properties),
                    () -> catalog.find(fresh).ifPresent(table -> drop(table, name)));
            session.execute("INSERT OVERWRITE TABLE " + HIVE.name(fresh) + " " + query);
            TableWriter.checkRows(session, fresh, expectedRows);
            claim.confirm(catalog);
            progress.checkCancelled();
            if (claim.existing().isPresent()) {
                changes.rename(name, old);
            }
            changes.rename(fresh, name);
        });
        if (claim.existing().isPresent()) {
            progress.cleanUp("the earlier table, now " + old, () -> drop(catalog.get(old), name));
        }
    }

    /** Deletes the files too, unless someone has pointed the table at a directory that Forager did not make. */
    private void drop(Table table, TableName madeFor) {
        String alter = "ALTER TABLE " + HIVE.name(table.name()) + " SET ";
        if (table.location().matches(".*/" + Pattern.quote(madeFor.table()) + "-" + LOAD_ID)) {
            try {
                // Apache Hive 3 ignores external.table.purge.
                session.execute(alter + Changes.properties(Map.of("EXTERNAL", "FALSE")));
            } catch (Failure refused) {
                progress.log("The server keeps the table external, and so honours its purge property: "
                        + refused.getMessage());
            }
        } else {
            session.execute(alter + Changes.properties(Map.of("EXTERNAL", "TRUE", "external.table.purge", "false")));
        }
        session.execute("DROP TABLE " + HIVE.name(table.name()));
    }
}
