package forager.engine;

import forager.core.job.Progress;
import forager.core.sql.SqlDialect;

/** An engine with the user's tables: a cluster, or Local. */
public interface Warehouse extends AutoCloseable {
    /** What is known of the connection from its last use. */
    enum Health {
        UNKNOWN,
        CONNECTED,
        UNREACHABLE
    }

    String name();

    SqlDialect dialect();

    boolean can(Capability capability);

    Health health();

    /** A session for Forager's own statements. It reports to the job, and stops when that is cancelled. */
    Session open(Progress progress);

    UserSession userSession();

    /** Fails if the user has made the connection read-only. */
    default void requireWritable() {}

    @Override
    void close();
}
