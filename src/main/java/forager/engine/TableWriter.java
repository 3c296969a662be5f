package forager.engine;

import forager.core.job.Failure;
import forager.core.sql.TableName;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** Changes Forager's own tables, all or nothing. Missing databases and tables are created. */
public interface TableWriter {
    /** The pattern of {@link #newLoadId()}. */
    String LOAD_ID = "\\d{8}_\\d{6}_[0-9a-f]{8}";

    /** A change failed and could not be undone, so some of the new data may be in use. */
    final class NotUndone extends Failure {
        public NotUndone(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** Adds or replaces partitions. The files of replaced ones are the caller's to remove. */
    void loadPartitions(List<TableLoad> loads);

    /** Has a cluster delete a directory that Forager made there and that no table uses. Local has none. */
    default void removeDirectory(String database, String location) {}

    /** Holds a query's rows in a table that only this session sees, until the action returns. */
    <T> T withTemporaryTable(String database, String query, Function<Table, T> action);

    /** Puts back a table whose replacement was killed halfway, and removes what that left. Local's transactions leave nothing. */
    default void recover(TableName name) {}

    /** Replaces a table, or creates it, if the new rows count as expected. */
    void replaceTable(Replacement replacement);

    /** Takes back a database that a failed write created, unless it holds a table or a file. */
    void dropDatabaseIfEmpty(String database);

    /** A name for one write's directory or working table. It sorts by time. */
    static String newLoadId() {
        return loadIdAt(Instant.now());
    }

    static String loadIdAt(Instant time) {
        return DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss_").format(time.atZone(ZoneOffset.UTC))
                + UUID.randomUUID().toString().substring(0, 8);
    }
}
