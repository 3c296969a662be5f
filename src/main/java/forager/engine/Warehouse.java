package forager.engine;

import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import java.util.Optional;

/** An engine with the user's tables: a cluster, or Local. */
public interface Warehouse extends AutoCloseable {
    /** What is known of the connection from its last use. */
    enum Health {
        UNKNOWN,
        CONNECTED,
        UNREACHABLE
    }

    String name();

    /** Connects, if that is the only way to know which engine it is. Call this before {@link #dialect} or {@link #can} decide what is sent. */
    default void identify(Progress progress) {}

    SqlDialect dialect();

    /** The database that the user has chosen for new tables. */
    default Optional<String> writeDatabase() {
        return Optional.empty();
    }

    /** What is known of the server, and of anything that Forager will not attempt on it. Empty for Local. */
    default String describe() {
        return "";
    }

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
