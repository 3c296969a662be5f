package forager.tables;

import forager.core.sql.TableName;
import forager.engine.Warehouse;

/** Where a new table goes unless the user names another. */
public final class DefaultNames {
    private DefaultNames() {}

    /** In the connection's database for new tables, if it has one. Generated rows stay in theirs. */
    public static TableName on(Warehouse warehouse, TableName usual) {
        return usual.database().equals(GeneratedData.DATABASE)
                ? usual
                : new TableName(warehouse.writeDatabase().orElse(usual.database()), usual.table());
    }
}
