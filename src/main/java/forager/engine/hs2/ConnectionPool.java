package forager.engine.hs2;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Threads;
import forager.engine.Warehouse.Health;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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
import java.util.function.Supplier;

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
    private final ServerRules rules;
    private final HiveConnectionFactory factory;
    private final Executor background = Executors.newCachedThreadPool(Threads.named("hs2"));
    private final BlockingDeque<Connection> idle = new LinkedBlockingDeque<>(IDLE_CONNECTIONS);
    private final Set<ReconnectingSession> userSessions = ConcurrentHashMap.newKeySet();
    private volatile Health health = Health.UNKNOWN;
    private volatile boolean closed;

    public ConnectionPool(String name, HiveConnectionFactory factory, ServerRules rules) {
        this.name = name;
        this.profile = factory.profile();
        this.factory = factory;
        this.rules = rules;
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

    ServerRules rules() {
        return rules;
    }

    public String name() {
        return name;
    }

    public Health health() {
        return health;
    }

    public void requireWritable() {
        if (profile.readOnly()) {
            throw new Failure("The connection " + name
                    + " is read-only, so nothing was sent. Edit the connection to allow writes.");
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

    Connection connect(Progress progress) {
        Supplier<Connection> dial = factory.prepare(rules.optionalSettings());
        progress.log("Connecting to " + profile.url());
        CompletableFuture<Connection> connecting = CompletableFuture.supplyAsync(dial, background);
        try {
            Connection connection = Threads.await(
                    connecting.copy().orTimeout(CONNECT_SECONDS, TimeUnit.SECONDS), progress, Duration.ZERO);
            health = Health.CONNECTED;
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

    /** Keeps the connection for the next job, unless the user had it or it has settings. */
    public void release(ReconnectingSession session) {
        boolean reusable = !closed && session.isReusable();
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
