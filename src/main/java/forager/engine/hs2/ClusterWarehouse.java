package forager.engine.hs2;

import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.engine.Capability;
import forager.engine.NotConnectedException;
import forager.engine.Session;
import forager.engine.UserSession;
import forager.engine.Warehouse;
import forager.ui.catalog.Health;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A cluster, through a server that speaks HiveServer2's protocol. Until it has connected, it answers as its first engine. */
public final class ClusterWarehouse implements Warehouse {
    private final ConnectionPool pool;
    private final Optional<String> writeDatabase;

    /** @param engines in the order in which they are asked; the last must recognise every server */
    public ClusterWarehouse(String name, HiveConnectionFactory connections, List<ServerEngine> engines) {
        this.pool = new ConnectionPool(name, connections, engines);
        this.writeDatabase = Optional.of(connections.profile().writeDatabase())
                .filter(database -> !database.isEmpty())
                .map(database -> database.toLowerCase(Locale.ROOT));
    }

    @Override
    public String name() {
        return pool.name();
    }

    @Override
    public void identify(Progress progress) {
        if (pool.server().isEmpty()) {
            open(progress).close();
        }
    }

    @Override
    public SqlDialect dialect() {
        return pool.engine().dialect();
    }

    @Override
    public String describe() {
        return pool.server()
                .map(server -> ("It is " + server + ". " + server.engine().limits()).strip())
                .orElse("");
    }

    @Override
    public boolean can(Capability capability) {
        return pool.engine().can(capability);
    }

    @Override
    public Optional<String> writeDatabase() {
        return writeDatabase;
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
        return open(session, progress, () -> pool.release(session));
    }

    private Session open(ReconnectingSession session, Progress progress, Runnable whenClosed) {
        try {
            session.check(progress);
        } catch (Failure e) {
            throw pool.health() == Health.UNREACHABLE && !(e instanceof BadRequest) ? new NotConnectedException(e) : e;
        }
        ConnectionPool.Server server = pool.server().orElseThrow();
        return server.engine().open(new ServerLink(session, progress, server.version(), writeDatabase, whenClosed));
    }

    @Override
    public UserSession userSession() {
        ReconnectingSession session = pool.reserveForUser();
        return new UserSession() {
            @Override
            public Session open(Progress progress) {
                return ClusterWarehouse.this.open(session, progress, () -> {});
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
