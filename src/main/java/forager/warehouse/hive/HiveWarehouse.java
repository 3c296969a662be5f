package forager.warehouse.hive;

import static java.util.Objects.requireNonNull;

import forager.job.Failure;
import forager.job.Progress;
import forager.job.Threads;
import forager.script.Dialect;
import forager.warehouse.Session;
import forager.warehouse.Warehouse;
import forager.workspace.Secret;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hive.jdbc.HiveDriver;

/**
 * One HiveServer2. A connection serves one job at a time, so browsing never waits behind a query. Idle ones are kept,
 * because a new one must start a new Tez session.
 */
public final class HiveWarehouse implements Warehouse {
    private static final int IDLE_CONNECTIONS = 3;
    private static final long CONNECT_SECONDS = 30;
    private static final long VALIDATE_SECONDS = 5;
    private static final long GOODBYE_SECONDS = 2;

    private final String name;
    private final HiveUrl url;
    private final String user;
    private final Secret password;
    private final Executor background = Executors.newCachedThreadPool(Threads.named("hive"));
    private final BlockingDeque<Connection> idle = new LinkedBlockingDeque<>(IDLE_CONNECTIONS);
    private volatile Health health = Health.UNKNOWN;
    private volatile boolean closed;

    /** @param user empty to connect without a login */
    public HiveWarehouse(String name, HiveUrl url, String user, Secret password) {
        this.name = name;
        this.url = url;
        this.user = user;
        this.password = password;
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
    public Session open(Progress progress) {
        return new HiveSession(this, borrow(progress), progress, true);
    }

    @Override
    public Session openForScript(Progress progress) {
        return new HiveSession(this, connect(progress), progress, false);
    }

    Executor background() {
        return background;
    }

    private Connection borrow(Progress progress) {
        Connection connection;
        while ((connection = idle.pollFirst()) != null) {
            Connection candidate = connection;
            boolean valid = false;
            try {
                CompletableFuture<Boolean> asked = CompletableFuture.supplyAsync(() -> isValid(candidate), background)
                        .completeOnTimeout(false, VALIDATE_SECONDS, TimeUnit.SECONDS);
                valid = Threads.await(asked, progress, Duration.ZERO);
            } finally {
                if (!valid) {
                    abandon(candidate);
                }
            }
            if (valid) {
                health = Health.CONNECTED;
                return candidate;
            }
        }
        return connect(progress);
    }

    private static boolean isValid(Connection connection) {
        try {
            return connection.isValid(0);
        } catch (SQLException e) {
            return false;
        }
    }

    Connection connect(Progress progress) {
        Properties login = new Properties();
        if (!user.isEmpty()) {
            login.put("user", user);
            login.put("password", password.reveal());
        }
        progress.log("Connecting to " + url);
        CompletableFuture<Connection> connecting = CompletableFuture.supplyAsync(() -> dial(login), background);
        try {
            Connection connection = Threads.await(
                    connecting.copy().orTimeout(CONNECT_SECONDS, TimeUnit.SECONDS), progress, Duration.ZERO);
            health = Health.CONNECTED;
            return connection;
        } catch (Failure | CancellationException e) {
            var unused = connecting.thenAccept(this::abandon);
            if (e instanceof Failure) {
                health = Health.UNREACHABLE;
            }
            if (e.getCause() instanceof TimeoutException) {
                throw new Failure(
                        url.hosts() + " did not answer within " + CONNECT_SECONDS
                                + " seconds. Check the host and port, and any firewall or VPN on the way.",
                        e);
            }
            throw e;
        }
    }

    private Connection dial(Properties login) {
        // Over HTTP the driver would resend a request whose answer was lost, and an INSERT would run twice.
        HiveUrl dialled = url.with("retries", "0");
        if (url.option("fetchSize").isEmpty()) {
            dialled = dialled.with("fetchSize", "10000");
        }
        try {
            Connection connection = requireNonNull(new HiveDriver().connect(dialled.toString(), login));
            countForReal(connection);
            return connection;
        } catch (SQLException e) {
            if (HiveErrors.isWrongLogin(e)) {
                password.reject();
            }
            throw HiveErrors.ofConnecting(e, url, user);
        }
    }

    /** Otherwise count(*) may be answered from stale statistics. */
    private static void countForReal(Connection connection) {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET hive.compute.query.using.stats=false");
        } catch (SQLException refused) {
            // A secured server may forbid this. Forager's own counts are written so that statistics cannot answer them.
        }
    }

    void giveBack(Connection connection, boolean reusable) {
        if (closed || !reusable || !idle.offerFirst(connection)) {
            sayGoodbye(List.of(connection));
        }
    }

    void lost(Connection connection, Health now) {
        health = now;
        abandon(connection);
    }

    /** Closes without waiting: the server may never answer. */
    void abandon(Connection connection) {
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
        sayGoodbye(connections);
    }
}
