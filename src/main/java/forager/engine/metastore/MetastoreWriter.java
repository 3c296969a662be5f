package forager.engine.metastore;

import static forager.engine.Dialects.HIVE;

import forager.core.data.Column;
import forager.core.home.Home;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.MissingTableException;
import forager.engine.NewRows;
import forager.engine.NotWritableException;
import forager.engine.SentRows;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import forager.engine.Table;
import forager.engine.TableContents;
import forager.engine.TableLoad;
import forager.engine.TableOwnership;
import forager.engine.TableWriter;
import forager.engine.WritePermit;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** New data goes to a working table, is checked there, and is then switched in. An engine says how its tables are made and dropped. */
public abstract class MetastoreWriter implements TableWriter {
    private static final Pattern WORKING_TABLE = Pattern.compile("forager_(old|new|of_\\w*)_(" + ID_PATTERN + ")");

    protected final Session session;
    protected final MetastoreCatalog catalog;
    protected final Progress progress;
    private final Optional<String> writeDatabase;

    protected MetastoreWriter(
            Session session, MetastoreCatalog catalog, Progress progress, Optional<String> writeDatabase) {
        this.session = session;
        this.catalog = catalog;
        this.progress = progress;
        this.writeDatabase = writeDatabase;
    }

    /** Creates the table with no LOCATION, and fills it. */
    protected abstract void write(TableName table, NewRows rows, Map<String, String> properties);

    /** The start of a statement that creates a table in another's format, up to its query. */
    protected abstract String creatingAsQuery(TableName table, Table like, Map<String, String> properties);

    /**
     * Fails if creating a table of this name would destroy files.
     *
     * @param marks for any table that has to be made to find that out
     * @return properties that record the directory as Forager's
     */
    protected abstract Map<String, String> claimDirectory(TableName table, Map<String, String> marks);

    /** Whether the table lies in a directory that {@link #write} made for it. */
    protected abstract boolean hasOwnDirectory(Table table);

    /** Drops one of Forager's tables, and deletes the files that Forager made for it. */
    protected abstract void dropWithFiles(TableName table);

    /** Makes it safe to drop an external table, or one of its partitions. */
    protected abstract void keepFiles(TableName table);

    protected abstract boolean isEmptyDirectory(String database, String location);

    /** @param definition what follows the table's name */
    protected abstract String creatingTemporary(TableName table, String definition);

    /** Creates a temporary table with a query's rows. */
    protected abstract Table holdRows(TableName name, String query);

    /** Hands the action a query for rows that were sent, with their nested values read from JSON. */
    protected abstract <T> T withDecoding(SentRows rows, TableName pieces, Function<String, T> action);

    /** Properties as the engine has to store them. */
    protected Map<String, String> stored(Map<String, String> properties) {
        return properties;
    }

    protected final void setProperties(TableName table, Map<String, String> properties) {
        session.execute(ExternalTables.setting(table, stored(properties)));
    }

    /** Drops the table, if there is one, and leaves its files and those of its partitions. */
    protected final void dropKeepingFiles(TableName table) {
        if (catalog.find(table).isPresent()) {
            keepFiles(table);
            session.execute("DROP TABLE " + HIVE.quoteIdentifier(table));
        }
    }

    final void dropIfPresent(TableName table) {
        catalog.find(table).ifPresent(found -> dropWithFiles(table));
    }

    /** NULL's partition cannot be named, to describe it or to move it. */
    protected final boolean partitionsLieInside(Table table) {
        return catalog.partitions(table).stream()
                .filter(partition -> partition.values().stream().allMatch(value -> value.text() != null))
                .allMatch(partition -> catalog.location(table.name(), partition).startsWith(table.location() + "/"));
    }

    @Override
    public String workingDatabase(String usual) {
        return writeDatabase.orElse(usual);
    }

    /** Explaining a statement checks the server's own rules. Only creating a table shows whether the file system agrees. */
    @Override
    public void requireRights(TableName table) {
        String database = table.database();
        try {
            if (!catalog.databases().contains(database)) {
                session.execute("EXPLAIN CREATE DATABASE " + HIVE.quoteIdentifier(database));
                return;
            }
            explainCreating(table);
            session.execute("EXPLAIN DROP TABLE IF EXISTS " + HIVE.quoteIdentifier(table));
            if (catalog.find(table).isEmpty()) {
                TableName trial = table.sibling("forager_new_" + TableWriter.newId());
                progress.shielded(() -> {
                    write(
                            trial,
                            new NewRows(
                                    List.of(new Column("unused", "int")),
                                    0,
                                    NewRows.Format.PARQUET,
                                    List.of(),
                                    unchecked -> {}),
                            Map.of());
                    dropWithFiles(trial);
                });
            }
        } catch (StatementRefusedException e) {
            if (e.reason() == StatementRefusedException.Reason.MISSING_RIGHT) {
                throw NotWritableException.missingRight(table.toString(), e);
            }
            // Any other refusal may be of EXPLAIN alone.
        }
    }

    @Override
    public void loadPartitions(List<TableLoad> loads) {
        List<PartitionSwitch> switches =
                loads.stream().map(load -> new PartitionSwitch(this, load)).toList();
        DdlUndoLog.allOrNothing(session, progress, undoLog -> {
            loads.forEach(
                    load -> undoLog.createDatabaseIfMissing(load.permit().name().database()));
            switches.forEach(PartitionSwitch::check);
            progress.step("Switching the tables over");
            loads.forEach(load -> load.permit().confirm(catalog));
            progress.shielded(() -> switches.forEach(each -> each.apply(undoLog)));
        });
    }

    @Override
    public void replaceTable(WritePermit permit, NewRows rows, TableOwnership ownership) {
        TableSwitch change = new TableSwitch(this, permit.name());
        DdlUndoLog.allOrNothing(session, progress, undoLog -> {
            TableName fresh = change.writeAside(undoLog, rows, ownership);
            TableContents written = TableContents.ofTable(session, catalog.get(fresh));
            rows.check().accept(written);
            setProperties(fresh, ownership.written(written).properties(permit.name()));
            permit.confirm(catalog);
            permit.unprotectedContents(session)
                    .ifPresent(held -> permit.requireNothingLost(held, ownership.whole(), written));
            progress.checkCancelled();
            progress.shielded(() -> change.apply(undoLog));
        });
        change.cleanUp();
    }

    @Override
    public void loadSentRows(List<TableLoad> loads, Function<TableLoad.Part, Path> files, Home home) {
        new SentLoad(this, files, home).run(loads);
    }

    @Override
    public boolean holdsOnlySentRows(Table table) {
        return hasOwnDirectory(table) && catalog.annotations(table.name()).isBlank() && partitionsLieInside(table);
    }

    @Override
    public <T> T withSentRows(String database, SentRows rows, Function<Table, T> action) {
        return inDatabase(database, () -> {
            TableName pieces = new TableName(database, "forager_" + TableWriter.newId());
            var unused = rows.nested();
            try {
                session.execute(creatingTemporary(pieces, "(piece STRING) STORED AS TEXTFILE"));
                rows.send(
                        values -> session.execute("INSERT INTO " + HIVE.quoteIdentifier(pieces) + " VALUES " + values),
                        progress);
                progress.step("Reading what was sent", 0.3);
                return withDecoding(rows, pieces, query -> withTemporaryTable(database, query, action));
            } finally {
                dropTemporary(pieces);
            }
        });
    }

    @Override
    public <T> T withTemporaryTable(String database, String query, Function<Table, T> action) {
        return inDatabase(database, () -> {
            TableName name = new TableName(database, "forager_" + TableWriter.newId());
            try {
                Table table = holdRows(name, query);
                try {
                    return action.apply(table);
                } catch (MissingTableException e) {
                    throw lostSession(e);
                }
            } finally {
                dropTemporary(name);
            }
        });
    }

    /** A temporary table that was just made. */
    protected final Table temporary(TableName name) {
        return catalog.find(name).orElseThrow(() -> lostSession(null));
    }

    private static Failure lostSession(@Nullable Failure cause) {
        return new Failure(
                "The session was lost, and its working table with it. Nothing was changed. Run the job again.", cause);
    }

    @FunctionalInterface
    private interface Action<T, E extends Exception> {
        T run() throws E;
    }

    /** Creates the database if it is missing, and drops it again if the action leaves it empty. */
    private <T, E extends Exception> T inDatabase(String database, Action<T, E> action) throws E {
        if (catalog.databases().contains(database)) {
            return action.run();
        }
        try {
            createDatabase(database);
            return action.run();
        } finally {
            progress.cleanUp("the empty database " + database, () -> dropDatabaseIfEmpty(database));
        }
    }

    private void createDatabase(String database) {
        try {
            session.execute("CREATE DATABASE IF NOT EXISTS " + HIVE.quoteIdentifier(database));
        } catch (StatementRefusedException e) {
            throw e.reason() == StatementRefusedException.Reason.MISSING_RIGHT
                    ? NotWritableException.missingRight("in " + database, e)
                    : e;
        }
    }

    @Override
    public <T, E extends Exception> T withTableOver(
            String database, String address, List<Column> columns, TableAction<T, E> action) throws E {
        String definition = columns.isEmpty()
                ? "(line STRING) STORED AS TEXTFILE"
                        + ExternalTables.at(address, Map.of("serialization.last.column.takes.rest", "true"))
                : HIVE.declarations(columns) + " STORED AS PARQUET" + ExternalTables.at(address, Map.of());
        String home = catalog.databases().contains(database) || !mayCreateIn(workingDatabase("default"))
                ? database
                : workingDatabase("default");
        return inDatabase(home, () -> {
            TableName table = new TableName(home, "forager_" + TableWriter.newId());
            try {
                session.execute(creatingTemporary(table, definition));
                return action.apply(table);
            } finally {
                dropTemporary(table);
            }
        });
    }

    private boolean mayCreateIn(String database) {
        try {
            explainCreating(new TableName(database, "any"));
            return catalog.databases().contains(database);
        } catch (StatementRefusedException | MissingTableException e) {
            return false;
        }
    }

    private void explainCreating(TableName beside) {
        session.execute("EXPLAIN CREATE TABLE " + HIVE.quoteIdentifier(beside.sibling("forager_" + TableWriter.newId()))
                + " (unused INT)");
    }

    protected final void dropTemporary(TableName table) {
        progress.cleanUp(
                "a temporary table", () -> session.execute("DROP TABLE IF EXISTS " + HIVE.quoteIdentifier(table)));
    }

    /** Dropping a database deletes its directory, and that may hold the files of an earlier cluster on the same storage. */
    @Override
    public void dropDatabaseIfEmpty(String database) {
        try {
            if (catalog.databases().contains(database)
                    && catalog.tables(database).isEmpty()
                    && isEmptyDirectory(database, catalog.databaseLocation(database))) {
                session.execute("DROP DATABASE " + HIVE.quoteIdentifier(database));
            }
        } catch (StatementRefusedException e) {
            if (e.reason() != StatementRefusedException.Reason.MISSING_RIGHT) {
                throw e;
            }
            progress.log("The empty database " + database + " stays, because you may not look into its directory.");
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
            Matcher working = WORKING_TABLE.matcher(entry.name().table());
            if (!working.matches() || !isMarkedAs(entry.name(), name)) {
                continue;
            }
            boolean restored = working.group(1).equals("old") && new TableSwitch(this, name).restoreFrom(entry.name());
            if (!restored && working.group(2).compareTo(abandonedBefore) < 0) {
                progress.cleanUp("the working table " + entry.name(), () -> dropWithFiles(entry.name()));
            }
        }
    }

    private boolean isMarkedAs(TableName working, TableName name) {
        try {
            return TableOwnership.read(name, catalog.describe(working).properties())
                    .isPresent();
        } catch (MissingTableException | StatementRefusedException someoneElses) {
            return false;
        }
    }

    @Override
    public void createWorkingTable(TableLoad load) {
        dropWorkingTable(load.workingTable());
        session.execute(ExternalTables.creating(load.workingTable(), load, Map.of()));
    }

    @Override
    public void dropWorkingTable(TableName name) {
        dropKeepingFiles(name);
    }
}
