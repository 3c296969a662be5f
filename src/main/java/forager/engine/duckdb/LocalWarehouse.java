package forager.engine.duckdb;

import static forager.engine.Dialects.DUCKDB;

import forager.core.home.Home;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.engine.Capability;
import forager.engine.Session;
import forager.engine.UserSession;
import forager.engine.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** DuckDB in one file. Only one process can hold that, so it is open only while a session is. */
public record LocalWarehouse(Home home, Consumer<String> warnings) implements Warehouse {
    public static final String NAME = "local";

    /** By itself DuckDB would fill most of the computer's memory with its cache. Past this it spills to disk. */
    private static final String MEMORY = "4GB";

    private static final Pattern HELD_ELSEWHERE =
            Pattern.compile("Could not set lock on file|already open in|used by another process");

    private static final Pattern DAMAGED = Pattern.compile("not a valid DuckDB database file|Corrupt database file");

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public SqlDialect dialect() {
        return DUCKDB;
    }

    @Override
    public boolean can(Capability capability) {
        return capability == Capability.LOCAL_FILES || capability == Capability.CHEAP_SCANS;
    }

    @Override
    public Health health() {
        return Health.CONNECTED;
    }

    @Override
    public Session open(Progress progress) {
        return open(new ArrayList<>(), progress);
    }

    private Session open(List<String> settings, Progress progress) {
        Optional<LocalSession> session = tryToOpen(settings, progress);
        if (session.isEmpty()) {
            progress.notice("Waiting for another process to finish with the Local warehouse");
            while (session.isEmpty()) {
                progress.sleep(Duration.ofMillis(100));
                session = tryToOpen(settings, progress);
            }
            progress.detail("");
        }
        return session.get();
    }

    /** Empty while another process holds the file. One job at a time, so that a damaged file is set aside once. */
    private synchronized Optional<LocalSession> tryToOpen(List<String> settings, Progress progress) {
        // DuckDB names the catalog for the file, and a database of the same name would be ambiguous.
        Path file = home.area("local").resolve("forager-local.duckdb");
        try {
            return Optional.of(new LocalSession(file, Map.of("memory_limit", MEMORY), settings, progress));
        } catch (SQLException e) {
            String message = String.valueOf(e.getMessage());
            if (HELD_ELSEWHERE.matcher(message).find()) {
                return Optional.empty();
            }
            if (!DAMAGED.matcher(message).find()) {
                throw new Failure(
                        "Cannot open the Local warehouse " + file + ". To start an empty one, move that file away. "
                                + message,
                        e);
            }
            setAside(file);
            return tryToOpen(settings, progress);
        }
    }

    private void setAside(Path file) {
        Path kept = file.resolveSibling("damaged-" + System.currentTimeMillis() + ".duckdb");
        try {
            Path log = Path.of(file + ".wal");
            if (Files.exists(log)) {
                Files.move(log, Path.of(kept + ".wal"));
            }
            Files.move(file, kept);
            warnings.accept("The Local warehouse is damaged, so Forager starts an empty one. The old file is kept as "
                    + kept + ".");

        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    /** The file is let go between sessions, so settings are made again in each, and temporary tables end with it. */
    @Override
    public UserSession userSession() {
        List<String> settings = new ArrayList<>();
        return new UserSession() {
            @Override
            public Session open(Progress progress) {
                List<String> earlier = List.copyOf(settings);
                Session session = LocalWarehouse.this.open(settings, progress);
                try {
                    for (String setting : earlier) {
                        restore(session, setting);
                    }
                } catch (RuntimeException e) {
                    session.close();
                    throw e;
                }
                return session;
            }

            /** A setting that is now refused is reported once, and not for ever. One that works is in the list already. */
            private void restore(Session session, String setting) {
                try {
                    session.execute(setting);
                } catch (Failure refused) {
                    settings.remove(setting);
                    throw refused;
                }
                settings.remove(settings.size() - 1);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {}
}
