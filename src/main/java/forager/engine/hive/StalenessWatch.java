package forager.engine.hive;

import forager.core.data.Column;
import forager.core.data.RowSink;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.core.sql.StatementKind;
import forager.core.sql.TableName;
import forager.core.sql.TableReferences;
import forager.engine.Catalog;
import forager.engine.Session;
import forager.engine.TableWriter;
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
        if (StatementKind.of(sql) == StatementKind.SETTING) {
            database = null;
        } else {
            for (TableName table : TableReferences.in(sql, SqlDialect.HIVE, this::database)) {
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
    public SqlDialect dialect() {
        return SqlDialect.HIVE;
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
