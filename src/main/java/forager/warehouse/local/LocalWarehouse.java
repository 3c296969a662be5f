package forager.warehouse.local;

import forager.job.Failure;
import forager.job.Progress;
import forager.script.Dialect;
import forager.warehouse.Session;
import forager.warehouse.Warehouse;
import forager.workspace.Home;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;

/** DuckDB in one file. Only one process can hold that, so it is open only while a session is. */
public final class LocalWarehouse implements Warehouse {
    public static final String NAME = "local";

    private static final Pattern HELD_ELSEWHERE =
            Pattern.compile("Could not set lock on file|already open in|used by another process");

    private final Home home;

    public LocalWarehouse(Home home) {
        this.home = home;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Dialect dialect() {
        return Dialect.LOCAL;
    }

    @Override
    public Health health() {
        return Health.CONNECTED;
    }

    @Override
    public LocalSession open(Progress progress) {
        // DuckDB names the catalog for the file, and a database of the same name would be ambiguous.
        Path file = home.area("local").resolve("forager-local.duckdb");
        for (boolean first = true; ; first = false) {
            try {
                LocalSession session = new LocalSession(file.toString(), Map.of(), progress);
                if (!first) {
                    progress.detail("");
                }
                return session;
            } catch (SQLException e) {
                if (!HELD_ELSEWHERE.matcher(String.valueOf(e.getMessage())).find()) {
                    throw new Failure("Cannot open the Local warehouse " + file + ": " + e.getMessage(), e);
                }
                if (first) {
                    progress.notice("Waiting for another process to finish with the Local warehouse");
                }
                progress.sleep(Duration.ofMillis(100));
            }
        }
    }

    @Override
    public Session openForScript(Progress progress) {
        return open(progress);
    }

    @Override
    public void close() {}
}
