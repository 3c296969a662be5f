package forager.engine;

import forager.core.sql.SqlDialect;
import java.util.List;

/** For text that is known to be in one dialect, such as a pack's file. To write for a warehouse, ask it for its own. */
public final class Dialects {
    public static final SqlDialect HIVE = new HiveDialect();
    public static final SqlDialect DUCKDB = new DuckDbDialect();
    public static final SqlDialect SPARK = new SparkDialect();
    public static final SqlDialect UNKNOWN = new UnknownDialect();

    public static final String UNKNOWN_LIMITS =
            "You can browse it, run your own SQL and export the rows. Forager will not profile, sample, run steps or packs, or write tables on it.";

    /** Those that packs are written for. */
    public static final List<SqlDialect> ALL = List.of(HIVE, DUCKDB, SPARK);

    private Dialects() {}
}
