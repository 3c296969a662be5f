package forager.engine.hs2;

import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.engine.Capability;
import forager.engine.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;

/** One kind of server that speaks HiveServer2's protocol, as the transport needs to know it. */
public interface ServerEngine {
    /**
     * @param product as the server names itself
     * @param accepts tries a statement on the server
     */
    boolean recognises(String product, Predicate<String> accepts);

    SqlDialect dialect();

    boolean can(Capability capability);

    /** What Forager will not attempt on it, in a sentence; empty if nothing. */
    String limits();

    /** Statements that each new connection tries, and that a server may refuse. */
    List<String> settings();

    /** More of those, for the sessions that run Forager's own SQL. */
    default List<String> ownSettings() {
        return List.of();
    }

    /** Whether a connection may serve another job afterwards. */
    default boolean reusesSessions() {
        return true;
    }

    /** Turns the server's refusal of a statement into a typed failure. */
    Failure explain(SQLException refusal);

    Session open(ServerLink link);
}
