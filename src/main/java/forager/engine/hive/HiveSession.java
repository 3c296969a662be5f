package forager.engine.hive;

import static forager.engine.Dialects.HIVE;

import forager.core.data.Column;
import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.core.sql.TableName;
import forager.core.sql.TableReferences;
import forager.engine.Catalog;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import forager.engine.TableWriter;
import forager.engine.hs2.ReconnectingSession;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds what is particular to Hive to a server session: whole nested values, and a warning for each table that is out of date. */
final class HiveSession implements Session {
    /** Each costs a request to the metastore. */
    private static final int MAX_CHECKED_TABLES = 200;

    private final NestedResults results;
    private final Progress progress;
    private final Runnable whenClosed;
    private final Set<TableName> checked = new HashSet<>();
    private @Nullable String database;

    HiveSession(ReconnectingSession server, Progress progress, Runnable whenClosed) {
        server.check(progress);
        this.results = new NestedResults((sql, sink) -> server.send(sql, sink, progress));
        this.progress = progress;
        this.whenClosed = whenClosed;
    }

    @Override
    public SqlDialect dialect() {
        return HIVE;
    }

    @Override
    public void run(String sql, RowSink sink) {
        warnOfStaleTables(sql);
        results.run(sql, sink);
    }

    @Override
    public void run(String query, List<Column> columns, RowSink sink) {
        warnOfStaleTables(query);
        results.run(query, columns, sink);
    }

    private void warnOfStaleTables(String sql) {
        if (SqlStatement.of(sql, HIVE).kind() == StatementKind.SETTING) {
            database = null;
            return;
        }
        for (TableName table : TableReferences.in(sql, HIVE, this::database)) {
            boolean working = table.table().matches("forager_.*" + TableWriter.ID_PATTERN);
            if (!working && checked.size() < MAX_CHECKED_TABLES && checked.add(table)) {
                catalog().staleness(table).ifPresent(progress::warn);
            }
        }
    }

    private String database() {
        if (database == null) {
            database = catalog().currentDatabase();
        }
        return database;
    }

    @Override
    public boolean hasVariable(String name) {
        try {
            // Hive answers "name=value", or "name is undefined".
            return query("SET " + name).firstColumn().stream().anyMatch(answer -> answer.contains("="));
        } catch (StatementRefusedException undefined) {
            return false;
        }
    }

    @Override
    public void setIfAllowed(String assignment) {
        try {
            execute("SET " + assignment);
        } catch (Failure refused) {
            // A lost connection shows again in the next statement.
        }
    }

    @Override
    public Catalog catalog() {
        return new HiveCatalog(this);
    }

    @Override
    public TableWriter writer() {
        return new HiveWriter(this, progress);
    }

    @Override
    public void close() {
        whenClosed.run();
    }
}
