package forager.warehouse.hive;

import forager.job.Progress;
import forager.script.Dialect;
import forager.script.Effect;
import forager.script.TableName;
import forager.script.TableReferences;
import forager.warehouse.Catalog;
import forager.warehouse.Column;
import forager.warehouse.RowSink;
import forager.warehouse.Session;
import forager.warehouse.TableWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A session that warns its job, once for each table, when a statement reads one that is {@linkplain Staleness out of date}. */
final class StalenessWatch implements Session {
    /** Each costs a request to the metastore. */
    private static final int MOST_TABLES = 200;

    private final Session session;
    private final Progress progress;
    private final Set<TableName> seen = new HashSet<>();
    private @Nullable String database;

    StalenessWatch(Session session, Progress progress) {
        this.session = session;
        this.progress = progress;
    }

    @Override
    public void run(String sql, RowSink sink) {
        watch(sql);
        session.run(sql, sink);
    }

    @Override
    public void run(String query, List<Column> columns, RowSink sink) {
        watch(query);
        session.run(query, columns, sink);
    }

    private void watch(String sql) {
        if (Effect.of(sql) == Effect.SETTING) {
            database = null;
        } else {
            for (TableName table : TableReferences.in(sql, Dialect.HIVE, this::database)) {
                boolean working = table.table().matches("forager_.*" + TableWriter.LOAD_ID);
                if (!working && seen.size() < MOST_TABLES && seen.add(table)) {
                    session.catalog().staleness(table).ifPresent(progress::warn);
                }
            }
        }
    }

    private String database() {
        if (database == null) {
            database = session.catalog().currentDatabase();
        }
        return database;
    }

    @Override
    public Dialect dialect() {
        return Dialect.HIVE;
    }

    @Override
    public Catalog catalog() {
        return session.catalog();
    }

    @Override
    public TableWriter writer() {
        return new HiveWriter(this, progress);
    }

    @Override
    public void close() {
        session.close();
    }
}
