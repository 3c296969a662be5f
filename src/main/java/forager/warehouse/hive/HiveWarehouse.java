package forager.warehouse.hive;

import forager.job.Failure;
import forager.job.Progress;
import forager.job.Threads;
import forager.script.Dialect;
import forager.warehouse.Conversation;
import forager.warehouse.Session;
import forager.warehouse.Warehouse;
import forager.workspace.Home;
import forager.workspace.Secret;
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
    private final HiveProfile profile;
    private final Dialler dialler;
    private final Executor background = Executors.newCachedThreadPool(Threads.named("hive"));
    private final BlockingDeque<Connection> idle = new LinkedBlockingDeque<>(IDLE_CONNECTIONS);
    private final Set<Line> conversations = ConcurrentHashMap.newKeySet();
    private volatile Health health = Health.UNKNOWN;
    private volatile boolean closed;

    /** @param secret the password or token */
    public HiveWarehouse(String name, HiveProfile profile, Secret secret, Secret trustStorePassword, Home home) {
        this.name = name;
        this.profile = profile;
        this.dialler = new Dialler(profile, secret, trustStorePassword, home);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Dialect dialect() {
        return Dialect.HIVE;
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
        Line line = new Line(this, idle.pollFirst(), false);
        line.check(progress);
        return new StalenessWatch(
                new HiveSession(
                        this, line, progress, () -> line.release().ifPresent(connection -> giveBack(connection, line))),
                progress);
    }

    @Override
    public Conversation converse() {
        Line line = new Line(this, null, true);
        conversations.add(line);
        return new Conversation() {
            @Override
            public Session open(Progress progress) {
                line.check(progress);
                return new StalenessWatch(new HiveSession(HiveWarehouse.this, line, progress, () -> {}), progress);
            }

            @Override
            public void close() {
                conversations.remove(line);
                sayGoodbye(line.release().stream().toList());
            }
        };
    }

    Executor background() {
        return background;
    }

    boolean isHttp() {
        return profile.address().isHttp();
    }

    /** A connection that was dropped silently never answers, so silence counts as no. */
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
        Supplier<Connection> dial = dialler.prepare();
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
    private void giveBack(Connection connection, Line line) {
        if (closed || line.hasSettings() || !idle.offerFirst(connection)) {
            sayGoodbye(List.of(connection));
        }
    }

    /** Closes without waiting: the server may never answer. */
    void abandon(Connection connection, Health now) {
        health = now;
        background.execute(() -> closeQuietly(connection));
    }

    /** Waits a little, so that a command that is about to exit still frees its sessions on the server. */
    private void sayGoodbye(List<Connection> connections) {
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
        sayGoodbye(connections);
        dialler.close();
    }
}
