package forager.engine.metastore;

import static forager.engine.Dialects.HIVE;

import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.core.sql.TableName;
import forager.core.sql.TableReferences;
import forager.engine.Session;
import forager.engine.TableWriter;
import forager.engine.hs2.ServerLink;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A job's session on Hive or Spark. It warns of each table that a query reads and that is out of date. */
public abstract class MetastoreSession implements Session {
    /** Each costs a request to the metastore. */
    private static final int MAX_CHECKED_TABLES = 200;

    protected final ServerLink link;
    private final Set<TableName> checked = new HashSet<>();
    private @Nullable String database;

    protected MetastoreSession(ServerLink link) {
        this.link = link;
    }

    protected final void warnOfStaleTables(String sql) {
        if (SqlStatement.of(sql, HIVE).kind() == StatementKind.SETTING) {
            database = null;
            return;
        }
        for (TableName table : TableReferences.in(sql, HIVE, this::database)) {
            boolean working = table.table().matches("forager_.*" + TableWriter.ID_PATTERN);
            if (!working && checked.size() < MAX_CHECKED_TABLES && checked.add(table)) {
                catalog().staleness(table).ifPresent(link.progress()::warn);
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
    public void close() {
        link.whenClosed().run();
    }
}
