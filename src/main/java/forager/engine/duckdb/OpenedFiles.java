package forager.engine.duckdb;

import forager.engine.Session;
import java.nio.file.Path;
import java.util.List;

/** The files that DuckDB has opened, from its own log. That covers all of this process's sessions on Local, until the last ends. */
public final class OpenedFiles {
    private OpenedFiles() {}

    public static void startLogging(Session local) {
        local.execute("CALL enable_logging('FileSystem')");
    }

    public static List<Path> of(Session local) {
        String query =
                "SELECT DISTINCT path FROM duckdb_logs_parsed('FileSystem') WHERE op = 'READ' AND path NOT LIKE '%://%'";
        return local.query(query).firstColumn().stream().map(Path::of).toList();
    }
}
