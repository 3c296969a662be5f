package forager.engine.hive;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.MissingTableException;
import forager.engine.NewRows;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableContents;
import forager.engine.TableLoad;
import forager.engine.TableOwnership;
import forager.engine.TableWriter;
import forager.engine.WritePermit;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** New data goes to a new directory, is checked there, and is then switched in by location or by rename. */
final class HiveWriter implements TableWriter {
    /** Hive 4 otherwise writes old dates in the Julian calendar, and moves the ten days that it lacks in October 1582. */
    private static final String GREGORIAN = "orc.proleptic.gregorian";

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
        DdlUndoLog.allOrNothing(session, progress, undoLog -> {
            loads.forEach(
                    load -> undoLog.createDatabaseIfMissing(load.permit().name().database()));
            switches.forEach(PartitionSwitch::check);
            progress.step("Switching the tables over");
            loads.forEach(load -> load.permit().confirm(catalog));
            progress.shielded(() -> switches.forEach(each -> each.apply(undoLog)));
        });
    }

    /** Dropping a table is the only way in which a client can have Hive delete files. */
    @Override
    public void removeDirectory(String database, String location) {
        TableName name = tableOver(database, location);
        session.execute(ExternalTables.setting(name, Map.of(ExternalTables.PURGE, "true")));
        try {
            // Apache Hive 3 ignores that property.
            session.execute(ExternalTables.setting(name, Map.of("EXTERNAL", "FALSE")));
        } catch (Failure refused) {
            progress.log("The server keeps the table external: " + refused.getMessage());
        }
        session.execute("DROP TABLE " + HIVE.quoteIdentifier(name));
    }

    /** A working table with no partitions, which therefore reaches that directory and no other. */
    private TableName tableOver(String database, String location) {
        TableName name = new TableName(database, "forager_directory_" + TableWriter.newId());
        session.execute("CREATE EXTERNAL TABLE " + HIVE.quoteIdentifier(name) + " (unused INT) STORED AS PARQUET"
                + ExternalTables.at(location, Map.of()));
        return name;
    }

    /** Hive deletes a database's directory with it, and that may hold the files of an earlier cluster on the same storage. */
    @Override
    public void dropDatabaseIfEmpty(String database) {
        if (!catalog.databases().contains(database) || !catalog.tables(database).isEmpty()) {
            return;
        }
        TableName directory = tableOver(database, catalog.databaseLocation(database));
        boolean empty;
        try {
            empty = catalog.fileStats(directory)
                    .filter(stats -> stats.files() == 0)
                    .isPresent();
        } finally {
            ExternalTables.dropKeepingFiles(session, directory);
        }
        if (empty) {
            session.execute("DROP DATABASE " + HIVE.quoteIdentifier(database));
        }
    }

    @Override
    public <T> T withTemporaryTable(String database, String query, Function<Table, T> action) {
        TableName name = new TableName(database, "forager_" + TableWriter.newId());
        try {
            String create = "CREATE TEMPORARY TABLE " + HIVE.quoteIdentifier(name) + " STORED AS ";
            session.execute(create + "ORC TBLPROPERTIES ('" + GREGORIAN + "' = 'true') AS " + query);
            try {
                Table table = catalog.get(name);
                if (orcMayHaveMovedTimes(table)) {
                    session.execute("DROP TABLE " + HIVE.quoteIdentifier(name));
                    session.execute(create + "RCFILE AS " + query);
                    table = catalog.get(name);
                }
                return action.apply(table);
            } catch (MissingTableException e) {
                throw new Failure(
                        "The session was lost, and its working table with it. Nothing was changed. Run the job again.",
                        e);
            }
        } finally {
            dropTemporary(name);
        }
    }

    @Override
    public void recover(TableName name) {
        if (!catalog.databases().contains(name.database())) {
            return;
        }
        // A newer working table may belong to a job that is still running.
        String abandonedBefore = TableWriter.idAt(Instant.now().minus(Duration.ofDays(1)));
        for (Catalog.Entry entry : catalog.tables(name.database())) {
            Matcher working = Pattern.compile("forager_(old|new)_(" + ID_PATTERN + ")")
                    .matcher(entry.name().table());
            if (!working.matches() || !isMarkedAs(entry.name(), name)) {
                continue;
            }
            if (working.group(1).equals("old") && catalog.find(name).isEmpty()) {
                session.execute("ALTER TABLE " + HIVE.quoteIdentifier(entry.name()) + " RENAME TO "
                        + HIVE.quoteIdentifier(name));
            } else if (working.group(2).compareTo(abandonedBefore) < 0) {
                progress.cleanUp("the working table " + entry.name(), () -> drop(catalog.get(entry.name()), name));
            }
        }
    }

    private boolean isMarkedAs(TableName working, TableName name) {
        Map<String, String> properties =
                catalog.describe(HIVE.quoteIdentifier(working)).properties();
        return TableOwnership.read(name, properties).isPresent();
    }

    @Override
    public <T, E extends Exception> T withTableOver(
            String database, String address, List<Column> columns, TableAction<T, E> action) throws E {
        TableName table = new TableName(
                catalog.databases().contains(database) ? database : "default", "forager_" + TableWriter.newId());
        String definition = columns.isEmpty()
                ? "(line STRING) STORED AS TEXTFILE"
                        + ExternalTables.at(address, Map.of("serialization.last.column.takes.rest", "true"))
                : HIVE.declarations(columns) + " STORED AS PARQUET" + ExternalTables.at(address, Map.of());
        try {
            session.execute("CREATE TEMPORARY EXTERNAL TABLE " + HIVE.quoteIdentifier(table) + " " + definition);
            return action.apply(table);
        } finally {
            dropTemporary(table);
        }
    }

    private void dropTemporary(TableName table) {
        progress.cleanUp(
                "a temporary table", () -> session.execute("DROP TABLE IF EXISTS " + HIVE.quoteIdentifier(table)));
    }

    @Override
    public void createWorkingTable(TableLoad load) {
        dropWorkingTable(load.workingTable());
        session.execute(ExternalTables.creating(load.workingTable(), load, Map.of()));
    }

    @Override
    public void dropWorkingTable(TableName name) {
        ExternalTables.dropKeepingFiles(session, name);
    }

    @Override
    public void replaceTable(WritePermit permit, NewRows replacement, TableOwnership ownership) {
        TableName name = permit.name();
        String loadId = TableWriter.newId();
        TableName fresh = name.sibling("forager_new_" + loadId);
        TableName old = name.sibling("forager_old_" + loadId);
        List<Column> partition = replacement.partitionColumns();
        List<Column> columns =
                replacement.columns().subList(0, replacement.columns().size() - partition.size());

        DdlUndoLog.allOrNothing(session, progress, undoLog -> {
            undoLog.createDatabaseIfMissing(name.database());
            // No table's name has a hyphen, so this is no other table's default directory.
            String location = catalog.databaseLocation(name.database()) + "/" + name.table() + "-" + loadId;
            Map<String, String> properties = new HashMap<>(ownership.properties(name));
            if (replacement.format() == NewRows.Format.ORC) {
                properties.put(GREGORIAN, "true");
            } else {
                session.setIfAllowed("hive.parquet.date.proleptic.gregorian=true");
            }
            Runnable remove = () -> catalog.find(fresh).ifPresent(made -> drop(made, name));
            Consumer<String> write = format -> {
                Function<List<Column>, String> create =
                        keys -> "CREATE EXTERNAL TABLE " + HIVE.quoteIdentifier(fresh) + " "
                                + HIVE.declarations(columns)
                                + (keys.isEmpty() ? "" : " PARTITIONED BY " + HIVE.declarations(keys))
                                + " STORED AS " + format + ExternalTables.at(location, properties);
                undoLog.execute(create.apply(partition), remove);
                if (partition.isEmpty()) {
                    replacement
                            .queries()
                            .forEach(query -> session.execute(
                                    "INSERT OVERWRITE TABLE " + HIVE.quoteIdentifier(fresh) + " " + query));
                } else {
                    fillPartitions(fresh, create, partition, replacement.queries());
                }
            };
            write.accept(replacement.format().name());
            Table table = catalog.get(fresh);
            if (replacement.format() == NewRows.Format.ORC && orcMayHaveMovedTimes(table)) {
                progress.warn(
                        name
                                + " is stored as RCFile, because it has times within a second of 1970-01-01 00:00:00, which ORC can change.");
                remove.run();
                write.accept("RCFILE");
            }
            TableContents written = TableContents.ofTable(session, table);
            replacement.check().accept(written);
            session.execute(
                    ExternalTables.setting(fresh, ownership.written(written).properties(name)));
            permit.confirm(catalog);
            permit.unprotectedContents(session)
                    .ifPresent(held -> permit.requireNothingLost(held, ownership.whole(), written));
            progress.checkCancelled();
            if (permit.existing().isPresent()) {
                undoLog.rename(name, old);
            }
            undoLog.rename(fresh, name);
        });
        if (permit.existing().isPresent()) {
            progress.cleanUp("the earlier table, now " + old, () -> drop(catalog.get(old), name));
        }
    }

    /**
     * ORC stores a time inside the last second of 1969 as one a second later. The condition spans both seconds, since ORC's
     * statistics have the right one.
     */
    private boolean orcMayHaveMovedTimes(Table table) {
        String near = table.columns().stream()
                .filter(column -> column.kind() == Column.Kind.TIMESTAMP)
                .map(column ->
                        "(%1$s > TIMESTAMP '1969-12-31 23:59:59' AND %1$s < TIMESTAMP '1970-01-01 00:00:01' AND %1$s <> TIMESTAMP '1970-01-01 00:00:00')"
                                .formatted(HIVE.quoteIdentifier(column.name())))
                .collect(joining(" OR "));
        Function<String, Result> first =
                rows -> session.query("SELECT 1 FROM (SELECT * FROM " + rows + ") written WHERE " + near + " LIMIT 1");
        return !near.isEmpty() && !table.scan().over(HIVE, first).rows().isEmpty();
    }

    private void fillPartitions(
            TableName table, Function<List<Column>, String> create, List<Column> partition, List<String> queries) {
        session.setIfAllowed("hive.exec.dynamic.partition.mode=nonstrict");
        session.setIfAllowed("hive.stats.column.autogather=false");
        String name = HIVE.quoteIdentifier(table);
        queries.forEach(query -> session.execute(
                "INSERT OVERWRITE TABLE " + name + " PARTITION (" + HIVE.names(partition) + ") " + query));
        if (!session.query("SELECT version()").firstColumn().get(0).matches("[23]\\..*")) {
            recreateWithoutStatistics(table, create, partition);
        }
    }

    /**
     * Without direct SQL, Hive 4's metastore cannot rename a table whose partitions have column statistics. The same
     * table made anew over its files has none.
     */
    private void recreateWithoutStatistics(
            TableName table, Function<List<Column>, String> create, List<Column> partition) {
        String name = HIVE.quoteIdentifier(table);
        Map<Boolean, List<Partition>> written = catalog.partitions(catalog.get(table)).stream()
                .collect(Collectors.partitioningBy(
                        each -> each.values().stream().allMatch(value -> value.text() != null)));
        // NULL's partition cannot be added by name. A repair finds it, but only while the key is text, and it takes
        // no names that need escapes.
        boolean repair = !written.getOrDefault(false, List.of()).isEmpty();
        List<Column> asText =
                partition.stream().map(key -> new Column(key.name(), "string")).toList();
        progress.shielded(() -> {
            ExternalTables.dropKeepingFiles(session, table);
            session.execute(create.apply(repair ? asText : partition));
        });
        List<Partition> named = written.getOrDefault(true, List.of());
        if (!named.isEmpty()) {
            session.execute(named.stream()
                    .map(each -> " PARTITION (" + each.specification() + ")")
                    .collect(joining("", "ALTER TABLE " + name + " ADD", "")));
        }
        if (repair) {
            session.execute("MSCK REPAIR TABLE " + name);
            partition.forEach(key ->
                    session.execute("ALTER TABLE " + name + " PARTITION COLUMN " + HIVE.declarations(List.of(key))));
        }
    }

    /** Also deletes the directory that Forager made for it, but never one that someone else has pointed it or a partition at. */
    private void drop(Table table, TableName madeFor) {
        ExternalTables.dropKeepingFiles(session, table.name());
        if (table.location().matches(".*/" + Pattern.quote(madeFor.table()) + "-" + ID_PATTERN)) {
            removeDirectory(madeFor.database(), table.location());
        }
    }
}
