package forager.engine.duckdb;

import forager.core.home.Home;
import forager.core.home.PendingFile;
import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.core.job.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.duckdb.DuckDBConnection;

/** A private DuckDB with a temporary folder, for a feature's own work on files and rows. It is no warehouse, and leaves Local free. */
public final class ScratchDb extends DuckDbConnection {
    private final ScratchFolder folder;
    private final boolean ownsFolder;

    private ScratchDb(DuckDBConnection connection, ScratchFolder folder, boolean ownsFolder, Progress progress)
            throws SQLException {
        super(connection, progress);
        this.folder = folder;
        this.ownsFolder = ownsFolder;
    }

    public static ScratchDb open(Home home, Progress progress) throws IOException {
        return open(home, "2GB", progress);
    }

    /** @param memory past this much, its tables spill into its folder */
    public static ScratchDb open(Home home, String memory, Progress progress) throws IOException {
        ScratchFolder folder = home.scratch();
        try {
            Map<String, String> options =
                    Map.of("temp_directory", folder.file("spilled").toString(), "memory_limit", memory);
            return new ScratchDb(connect("", options), folder, true, progress);
        } catch (SQLException e) {
            folder.close();
            throw new Failure("Cannot start DuckDB: " + e.getMessage(), e);
        }
    }

    /** The same database, for another job. */
    public ScratchDb another(Progress othersProgress) {
        try {
            return new ScratchDb(connection.duplicate(), folder, false, othersProgress);
        } catch (SQLException e) {
            throw explain(e);
        }
    }

    public ScratchFolder folder() {
        return folder;
    }

    /** Each thread holds a few blocks of every column that it writes, and those cannot spill to disk. */
    public void makeRoomFor(int columns) {
        if (columns > 300) {
            execute("SET memory_limit = '" + (2000 + 3 * columns) + "MB'");
            execute("SET threads = 1");
        }
    }

    public void writeParquet(String query, Path file) {
        execute(DuckDbSql.copy(query, file, "FORMAT parquet"));
    }

    /**
     * For a file that only goes into a table on Local. Compressing it is not worth the time. Its row groups are large, because
     * DuckDB writes a table again to merge many small ones.
     */
    public void writeParquetForLocal(String query, Path file) {
        execute(DuckDbSql.copy(
                query,
                file,
                "FORMAT parquet, COMPRESSION uncompressed, WRITE_BLOOM_FILTER false, ROW_GROUP_SIZE 500000"));
    }

    /** The file appears only when it is whole. */
    public void writeCsv(String query, Path file) throws IOException {
        try (PendingFile pending = new PendingFile(file)) {
            execute(DuckDbSql.copy(query, pending.path(), "FORMAT csv, HEADER"));
            pending.publish();
        }
    }

    /** A new table that takes rows from any warehouse. */
    public Appender append(String table) {
        return new Appender(this, connection, table, progress);
    }

    @Override
    public void close() {
        try {
            super.close();
        } finally {
            if (ownsFolder) {
                folder.close();
            }
        }
    }
}
