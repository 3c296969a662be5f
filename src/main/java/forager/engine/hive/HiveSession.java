package forager.engine.hive;

import static forager.engine.Dialects.HIVE;

import forager.core.data.Column;
import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.engine.Catalog;
import forager.engine.StatementRefusedException;
import forager.engine.TableWriter;
import forager.engine.hs2.ServerLink;
import forager.engine.metastore.MetastoreSession;
import java.util.List;

/** Adds whole nested values to a server session. */
final class HiveSession extends MetastoreSession {
    private final NestedResults results;

    HiveSession(ServerLink link) {
        super(link);
        this.results = new NestedResults(link::send);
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
        return new HiveWriter(this, link.progress(), link.writeDatabase());
    }
}
