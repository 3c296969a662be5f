package forager.engine.hive;

import static forager.engine.Dialects.HIVE;

import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.engine.Capability;
import forager.engine.Session;
import forager.engine.UserSession;
import forager.engine.Warehouse;
import forager.engine.hs2.ConnectionPool;
import forager.engine.hs2.HiveConnectionFactory;
import forager.engine.hs2.ReconnectingSession;
import forager.engine.hs2.ServerRules;
import java.util.EnumSet;
import java.util.List;

/** Apache Hive, through a HiveServer2. */
public final class HiveWarehouse implements Warehouse {
    /** Without this setting, count(*) may be answered from stale statistics. The fragment count_rows() does not depend on it. */
    private static final ServerRules RULES =
            new ServerRules(HIVE, List.of("SET hive.compute.query.using.stats=false"), HiveErrors::ofStatement);

    private final ConnectionPool pool;

    public HiveWarehouse(String name, HiveConnectionFactory connections) {
        this.pool = new ConnectionPool(name, connections, RULES);
    }

    @Override
    public String name() {
        return pool.name();
    }

    @Override
    public SqlDialect dialect() {
        return HIVE;
    }

    @Override
    public boolean can(Capability capability) {
        return EnumSet.of(Capability.CLUSTER_FILES, Capability.TRANSFORM, Capability.LASTING_SESSIONS)
                .contains(capability);
    }

    @Override
    public Health health() {
        return pool.health();
    }

    @Override
    public void requireWritable() {
        pool.requireWritable();
    }

    @Override
    public Session open(Progress progress) {
        ReconnectingSession session = pool.borrow();
        return new HiveSession(session, progress, () -> pool.release(session));
    }

    @Override
    public UserSession userSession() {
        ReconnectingSession session = pool.reserveForUser();
        return new UserSession() {
            @Override
            public Session open(Progress progress) {
                return new HiveSession(session, progress, () -> {});
            }

            @Override
            public void close() {
                pool.release(session);
            }
        };
    }

    @Override
    public void close() {
        pool.close();
    }
}
