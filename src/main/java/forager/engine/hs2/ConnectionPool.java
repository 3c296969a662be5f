package forager.engine.hs2;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Threads;
import forager.engine.NotWritableException;
import forager.engine.Warehouse.Health;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The connections to one server. A connection serves one job at a time, so browsing never waits behind a query. Idle ones are kept,
 * because a new one must start a new Tez session.
 */
public final class ConnectionPool implements AutoCloseable {
    private static final int IDLE_CONNECTIONS = 3;
    private static final long CONNECT_SECONDS = 45;
    private static final long VALIDATE_SECONDS = 5;
    private static final long CLOSE_SECONDS = 2;

    private final String name;
    private final ConnectionProfile profile;
    private final List<ServerEngine> engines;
    private final HiveConnectionFactory factory;
    private final Executor background = Executors.newCachedThreadPool(Threads.named("hs2"));
    private final BlockingDeque<Connection> idle = new LinkedBlockingDeque<>(IDLE_CONNECTIONS);
    private final Set<ReconnectingSession> userSessions = ConcurrentHashMap.newKeySet();
    private volatile Health health = Health.UNKNOWN;
    private volatile boolean closed;
    private volatile @Nullable Server server;
    private volatile int firstFetch = FetchSizer.FIRST;

    /** What a server has said of itself. */
    record Server(ServerEngine engine, String product, String version) {
        @Override
        public String toString() {
            return (product + " " + version).strip();
        }
    }

    ConnectionPool(String name, HiveConnectionFactory factory, List<ServerEngine> engines) {
        this.name = name;
        this.profile = factory.profile();
        this.factory = factory;
        this.engines = engines;
    }

    /** A session for Forager's own statements, on an idle connection if there is one. */
    public ReconnectingSession borrow() {
        return new ReconnectingSession(this, idle.pollFirst(), false);
    }

    /** A session for the user's statements. Its connection is never shared. */
    public ReconnectingSession reserveForUser() {
        ReconnectingSession session = new ReconnectingSession(this, null, true);
        userSessions.add(session);
        return session;
    }

    /** Empty until the first connection. */
    Optional<Server> server() {
        return Optional.ofNullable(server);
    }

    ServerEngine engine() {
        return server().map(Server::engine).orElse(engines.get(0));
    }

    /** How many rows a result's first fetch over HTTP asks for. */
    int firstFetch() {
        return firstFetch;
    }

    void shrinkFetches() {
        firstFetch = Math.max(1, firstFetch / 10);
    }

    public String name() {
        return name;
    }

    public Health health() {
        return health;
    }

    public void requireWritable() {
        if (profile.readOnly()) {
            throw new NotWritableException(
                    "The connection " + name
                            + " is read-only, so nothing was sent. Edit the connection to allow writes.",
                    null);
        }
    }

    Executor background() {
        return background;
    }

    boolean isHttp() {
        return profile.address().isHttp();
    }

    /** A connection that was dropped silently never answers, so a timeout counts as dead. */
    boolean isAlive(Connection connection, Progress progress) {
        CompletableFuture<Boolean> asked = CompletableFuture.supplyAsync(() -> isValid(connection), background)
                .completeOnTimeout(false, VALIDATE_SECONDS, TimeUnit.SECONDS);
        boolean alive = Threads.await(asked, progress, Duration.ofSeconds(VALIDATE_SECONDS + 1));
        health = alive ? Health.CONNECTED : Health.UNKNOWN;
        return alive;
    }

    private static boolean isValid(Connection connection) {
        try {
            return connection.isValid(0);
        } catch (SQLException e) {
            return false;
        }
    }

    /** @param users whether it is for the user's own SQL */
    Connection connect(boolean users, Progress progress) {
        Supplier<Connection> dial = factory.prepare();
        progress.log("Connecting to " + profile.url());
        CompletableFuture<Connection> connecting =
                CompletableFuture.supplyAsync(() -> setUp(dial.get(), users), background);
        try {
            Connection connection = Threads.await(
                    connecting.copy().orTimeout(CONNECT_SECONDS, TimeUnit.SECONDS), progress, Duration.ZERO);
            health = Health.CONNECTED;
            progress.trace("Connected to " + server + " over " + (isHttp() ? "HTTP" : "the binary transport")
                    + ", logged in by " + profile.login());
            return connection;
        } catch (Failure | CancellationException e) {
            var unused = connecting.thenAccept(late -> abandon(late, health));
            if (e instanceof Failure) {
                health = Health.UNREACHABLE;
            }
            if (e.getCause() instanceof TimeoutException) {
                throw new Failure(
                        profile.address().hosts() + " did not answer within " + CONNECT_SECONDS
                                + " seconds. Check the host and port, and any firewall or VPN on the way.",
                        e);
            }
            throw e;
        }
    }

    private Connection setUp(Connection connection, boolean users) {
        Predicate<String> accepts = sql -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
                return true;
            } catch (SQLException refused) {
                return false;
            }
        };
        if (server == null) {
            try {
                server = identify(connection, accepts);
            } catch (SQLException e) {
                closeQuietly(connection);
                throw new ReconnectingSession.Unreachable(
                        "The connection to " + name + " was lost as soon as it was made.", e);
            }
        }
        // A secured server may forbid any of them.
        for (String setting : Stream.concat(
                        engine().settings().stream(), users ? Stream.empty() : engine().ownSettings().stream())
                .toList()) {
            var unused = accepts.test(setting);
        }
        return connection;
    }

    private Server identify(Connection connection, Predicate<String> accepts) throws SQLException {
        String product;
        String version;
        try {
            product = connection.getMetaData().getDatabaseProductName();
            version = connection.getMetaData().getDatabaseProductVersion();
        } catch (SQLException e) {
            if (DriverErrors.isConnectionLost(e) && !isValid(connection)) {
                throw e;
            }
            return new Server(engines.get(engines.size() - 1), "a server that does not give its name", "");
        }
        return new Server(
                engines.stream()
                        .filter(engine -> engine.recognises(product, accepts))
                        .findFirst()
                        .orElseThrow(),
                product,
                version);
    }

    /** Keeps the connection for the next job, unless the user had it or it has settings. */
    public void release(ReconnectingSession session) {
        boolean reusable = !closed && session.isReusable() && engine().reusesSessions();
        userSessions.remove(session);
        session.release().ifPresent(connection -> {
            if (!reusable || !idle.offerFirst(connection)) {
                closeAndWait(List.of(connection));
            }
        });
    }

    /** Closes without waiting: the server may never answer. */
    void abandon(Connection connection, Health now) {
        health = now;
        background.execute(() -> closeQuietly(connection));
    }

    /** Waits a little, so that a command that is about to exit still frees its sessions on the server. */
    private void closeAndWait(List<Connection> connections) {
        CompletableFuture.runAsync(() -> connections.forEach(ConnectionPool::closeQuietly), background)
                .completeOnTimeout(null, CLOSE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private static void closeQuietly(Connection connection) {
        try {
            connection.close();
        } catch (SQLException gone) {
            // The server ends the session by itself.
        }
    }

    @Override
    public void close() {
        closed = true;
        List<Connection> connections = new ArrayList<>();
        idle.drainTo(connections);
        userSessions.forEach(session -> session.release().ifPresent(connections::add));
        closeAndWait(connections);
        factory.close();
    }
}
