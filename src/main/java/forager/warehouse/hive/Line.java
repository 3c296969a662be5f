package forager.warehouse.hive;

import forager.job.Failure;
import forager.job.Progress;
import forager.job.SecretValues;
import forager.script.Dialect;
import forager.script.Effect;
import forager.script.Redaction;
import forager.warehouse.RowSink;
import forager.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server session that outlives its connection: when that is lost, the next gets the same database and settings. */
final class Line {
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
    Line(HiveWarehouse warehouse, @Nullable Connection connection, boolean users) {
        this.users = users;
        this.warehouse = warehouse;
        this.connection = connection;
    }

    boolean hasSettings() {
        return !settings.isEmpty();
    }

    /** Those in its settings, which the server may put into a later statement. */
    SecretValues secrets() {
        return secrets;
    }

    boolean isUsers() {
        return users;
    }

    /** Replaces the connection if it has dropped or its session has expired. */
    void check(Progress progress) {
        Connection current = connection;
        if (current != null && !warehouse.isAlive(current, progress)) {
            progress.log("The connection had dropped");
            drop(Warehouse.Health.UNKNOWN);
        }
        connection(progress);
    }

    Connection connection(Progress progress) {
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
                new Execution(warehouse, fresh, setting, RowSink.DISCARD, progress).await();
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
    boolean tryToConnect(Progress progress) {
        try {
            if (!hasTemporaryObjects) {
                connection(progress);
            }
            return true;
        } catch (Unreachable e) {
            return false;
        }
    }

    void ran(String sql, Effect effect) {
        if (effect == Effect.SETTING) {
            if (USE.matcher(sql).lookingAt()) {
                settings.removeIf(earlier -> USE.matcher(earlier).lookingAt());
            }
            settings.add(sql);
            Redaction.of(sql, Dialect.HIVE).addSecretsTo(secrets);
        }
        // Forager's own have names that nothing else has.
        hasTemporaryObjects |= users && effect == Effect.TEMPORARY;
    }

    void drop(Warehouse.Health health) {
        release().ifPresent(lost -> warehouse.abandon(lost, health));
    }

    Optional<Connection> release() {
        Optional<Connection> released = Optional.ofNullable(connection);
        connection = null;
        return released;
    }
}
