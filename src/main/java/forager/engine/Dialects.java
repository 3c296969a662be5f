package forager.engine;

import forager.core.sql.SqlDialect;
import java.util.List;

/** For text that is known to be in one dialect, such as a pack's file. To write for a warehouse, ask it for its own. */
public final class Dialects {
    public static final SqlDialect HIVE = new HiveDialect();
    public static final SqlDialect DUCKDB = new DuckDbDialect();
    public static final List<SqlDialect> ALL = List.of(HIVE, DUCKDB);

    private Dialects() {}
}
