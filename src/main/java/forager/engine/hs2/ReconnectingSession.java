package forager.engine.hs2;

import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.SecretValues;
import forager.core.sql.Redaction;
import forager.core.sql.SqlDialect;
import forager.core.sql.StatementKind;
import forager.engine.Warehouse;
import forager.engine.hive.HiveWarehouse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server session that outlives its connection: when that is lost, the next gets the same database and settings. */
public final class ReconnectingSession {
    /** The server could not be reached. Unlike a refused login, that is harmless to try again. */
    static final class Unreachable extends Failure {
        Unreachable(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    private static final Pattern USE = Pattern.compile("(?i)\\s*use\\b");

    private final HiveWarehouse warehouse;
    private final List<String> settings = new ArrayList<>();
    private final SecretValues secrets = new SecretValues();
    private volatile @Nullable Connection connection;
    private final boolean users;
    private boolean hasTemporaryObjects;

    /** @param users whether its statements are the user's own, rather than Forager's */
    public ReconnectingSession(HiveWarehouse warehouse, @Nullable Connection connection, boolean users) {
        this.users = users;
        this.warehouse = warehouse;
        this.connection = connection;
    }

    public boolean hasSettings() {
        return !settings.isEmpty();
    }

    /** Those in its settings, which the server may put into a later statement. */
    public SecretValues secrets() {
        return secrets;
    }

    public boolean isUsers() {
        return users;
    }

    /** Replaces the connection if it has dropped or its session has expired. */
    public void check(Progress progress) {
        Connection current = connection;
        if (current != null && !warehouse.isAlive(current, progress)) {
            progress.log("The connection had dropped");
            drop(Warehouse.Health.UNKNOWN);
        }
        connection(progress);
    }

    public Connection connection(Progress progress) {
        Connection current = connection;
        if (current != null) {
            return current;
        }
        // Going on could read or write a permanent table that the temporary one was hiding.
        if (hasTemporaryObjects) {
            hasTemporaryObjects = false;
            throw new Failure("The session on " + warehouse.name()
                    + " was lost, and its temporary tables and functions with it. Create them again.");
        }
        Connection fresh = warehouse.connect(progress);
        for (String setting : List.copyOf(settings)) {
            try {
                new RunningStatement(warehouse, fresh, setting, RowSink.DISCARD, progress).await();
            } catch (SQLException | RuntimeException e) {
                warehouse.abandon(fresh, Warehouse.Health.UNKNOWN);
                progress.checkCancelled();
                // What the server now refuses is reported once, and not for ever.
                if (e instanceof SQLException refused && !HiveErrors.isConnectionLost(refused)) {
                    settings.remove(setting);
                }
                throw new Failure(
                        "Forager reconnected to " + warehouse.name()
                                + ", but could not restore the session's settings: " + e.getMessage(),
                        e);
            }
        }
        connection = fresh;
        return fresh;
    }

    /** Returns false only where waiting could help. */
    public boolean tryToConnect(Progress progress) {
        try {
            if (!hasTemporaryObjects) {
                connection(progress);
            }
            return true;
        } catch (Unreachable e) {
            return false;
        }
    }

    public void ran(String sql, StatementKind kind) {
        if (kind == StatementKind.SETTING) {
            if (USE.matcher(sql).lookingAt()) {
                settings.removeIf(earlier -> USE.matcher(earlier).lookingAt());
            }
            settings.add(sql);
            Redaction.of(sql, SqlDialect.HIVE).addSecretsTo(secrets);
        }
        // Forager's own have names that nothing else has.
        hasTemporaryObjects |= users && kind == StatementKind.TEMPORARY;
    }

    public void drop(Warehouse.Health health) {
        release().ifPresent(lost -> warehouse.abandon(lost, health));
    }

    public Optional<Connection> release() {
        Optional<Connection> released = Optional.ofNullable(connection);
        connection = null;
        return released;
    }
}
