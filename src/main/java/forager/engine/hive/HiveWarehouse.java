package forager.engine.hive;

import forager.core.home.Home;
import forager.core.home.Secret;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Threads;
import forager.core.sql.SqlDialect;
import forager.engine.Session;
import forager.engine.UserSession;
import forager.engine.Warehouse;
import forager.engine.hs2.ConnectionProfile;
import forager.engine.hs2.HiveConnectionFactory;
import forager.engine.hs2.ReconnectingSession;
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
 * One HiveServer2. A connection serves one job at a time, so browsing never waits behind a query. Idle ones are kept,
 * because a new one must start a new Tez session.
 */
public final class HiveWarehouse implements Warehouse {
    private static final int IDLE_CONNECTIONS = 3;
    private static final long CONNECT_SECONDS = 45;
    private static final long VALIDATE_SECONDS = 5;
    private static final long GOODBYE_SECONDS = 2;

    private final String name;
    private final ConnectionProfile profile;
    private final HiveConnectionFactory factory;
    private final Executor background = Executors.newCachedThreadPool(Threads.named("hive"));
    private final BlockingDeque<Connection> idle = new LinkedBlockingDeque<>(IDLE_CONNECTIONS);
    private final Set<ReconnectingSession> conversations = ConcurrentHashMap.newKeySet();
    private volatile Health health = Health.UNKNOWN;
    private volatile boolean closed;

    /** @param secret the password or token */
    public HiveWarehouse(String name, ConnectionProfile profile, Secret secret, Secret trustStorePassword, Home home) {
        this.name = name;
        this.profile = profile;
        this.factory = new HiveConnectionFactory(profile, secret, trustStorePassword, home);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public SqlDialect dialect() {
        return SqlDialect.HIVE;
    }

    @Override
    public Health health() {
        return health;
    }

    @Override
    public void requireWritable() {
        if (profile.readOnly()) {
            throw new Failure("The connection " + name
                    + " is read-only, so nothing was sent. Edit the connection to allow writes.");
        }
    }

    @Override
    public Session open(Progress progress) {
        ReconnectingSession line = new ReconnectingSession(this, idle.pollFirst(), false);
        line.check(progress);
        return new StalenessWatch(
                new HiveSession(
                        this, line, progress, () -> line.release().ifPresent(connection -> giveBack(connection, line))),
                progress);
    }

    @Override
    public UserSession userSession() {
        ReconnectingSession line = new ReconnectingSession(this, null, true);
        conversations.add(line);
        return new UserSession() {
            @Override
            public Session open(Progress progress) {
                line.check(progress);
                return new StalenessWatch(new HiveSession(HiveWarehouse.this, line, progress, () -> {}), progress);
            }

            @Override
            public void close() {
                conversations.remove(line);
                closeAndWait(line.release().stream().toList());
            }
        };
    }

    public Executor background() {
        return background;
    }

    public boolean isHttp() {
        return profile.address().isHttp();
    }

    /** A connection that was dropped silently never answers, so silence counts as no. */
    public boolean isAlive(Connection connection, Progress progress) {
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

    public Connection connect(Progress progress) {
        Supplier<Connection> dial = factory.prepare();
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

    /** One job's settings must not reach the next. */
    private void giveBack(Connection connection, ReconnectingSession line) {
        if (closed || line.hasSettings() || !idle.offerFirst(connection)) {
            closeAndWait(List.of(connection));
        }
    }

    /** Closes without waiting: the server may never answer. */
    public void abandon(Connection connection, Health now) {
        health = now;
        background.execute(() -> closeQuietly(connection));
    }

    /** Waits a little, so that a command that is about to exit still frees its sessions on the server. */
    private void closeAndWait(List<Connection> connections) {
        CompletableFuture.runAsync(() -> connections.forEach(HiveWarehouse::closeQuietly), background)
                .completeOnTimeout(null, GOODBYE_SECONDS, TimeUnit.SECONDS)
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
        conversations.forEach(line -> line.release().ifPresent(connections::add));
        closeAndWait(connections);
        factory.close();
    }
}
