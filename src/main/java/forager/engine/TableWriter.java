package forager.engine;

import forager.core.data.Column;
import forager.core.home.Home;
import forager.core.job.Failure;
import forager.core.sql.TableName;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** Changes Forager's own tables, all or nothing. Missing databases and tables are created. */
public interface TableWriter {
    /** The pattern of {@link #newId()}. */
    String ID_PATTERN = "\\d{8}_\\d{6}_[0-9a-f]{8}";

    /** A change failed and could not be undone, so some of the new data may be in use. */
    final class UndoFailed extends Failure {
        public UndoFailed(String message, Throwable cause) {
            super(message, cause);
        }
    }

    /** Fails with a {@link NotWritableException} if the server would not let the user create or replace the table. */
    default void requireRights(TableName table) {}

    /** Where a temporary table goes that belongs to no new table. */
    default String workingDatabase(String usual) {
        return usual;
    }

    /** The type that holds any date and time of day unchanged, whatever the server's time zone. */
    default String wallClockType() {
        return "timestamp";
    }

    /**
     * As {@link #loadPartitions}, with the rows sent over the connection. It needs {@link Capability#CLUSTER_FILES}.
     *
     * @param files gives a part's Parquet file on this computer
     */
    default void loadSentRows(List<TableLoad> loads, Function<TableLoad.Part, Path> files, Home home) {
        throw new UnsupportedOperationException();
    }

    /** Whether {@link #loadSentRows} can write the table anew and lose nothing. */
    default boolean holdsOnlySentRows(Table table) {
        return false;
    }

    /** Whether {@link #loadPartitions} can give the table partitions that lie in storage. */
    default boolean canPointAtFiles(Table table) {
        return true;
    }

    /** Holds rows from this computer in a temporary table, until the action returns. It needs {@link Capability#CLUSTER_FILES}. */
    default <T> T withSentRows(String database, SentRows rows, Function<Table, T> action) {
        throw new UnsupportedOperationException();
    }

    /** Adds or replaces partitions. The files of replaced ones are the caller's to remove. */
    void loadPartitions(List<TableLoad> loads);

    /** Makes a cluster delete a directory that Forager made there and that no table uses. Local has none. */
    default void removeDirectory(String database, String location) {}

    /** Holds a query's rows in a table that only this session sees, until the action returns. */
    <T> T withTemporaryTable(String database, String query, Function<Table, T> action);

    /** Puts back a table whose replacement was killed halfway, and removes what that left. Local's transactions leave nothing. */
    default void recover(TableName name) {}

    /** Replaces a table, or creates it, if the new rows count as expected. */
    void replaceTable(WritePermit permit, NewRows rows, TableOwnership ownership);

    @FunctionalInterface
    interface TableAction<T, E extends Exception> {
        T apply(TableName table) throws E;
    }

    /**
     * Reads a directory in place, through a temporary table, while the action runs. It needs {@link Capability#CLUSTER_FILES}.
     *
     * @param columns of the Parquet files there; none for text files, whose lines are the column {@code line}
     */
    default <T, E extends Exception> T withTableOver(
            String database, String address, List<Column> columns, TableAction<T, E> action) throws E {
        throw new UnsupportedOperationException();
    }

    /** Creates a load's working table, in place of one that a killed load left. It needs {@link Capability#CLUSTER_FILES}. */
    default void createWorkingTable(TableLoad load) {
        throw new UnsupportedOperationException();
    }

    /** Drops a load's working table, if there is one. No file is deleted with it. */
    void dropWorkingTable(TableName name);

    /** Drops a database that a failed write created, unless it holds a table or a file. */
    void dropDatabaseIfEmpty(String database);

    /** A name for one write's directory or working table. It sorts by time. */
    static String newId() {
        return idAt(Instant.now());
    }

    static String idAt(Instant time) {
        return DateTimeFormatter.ofPattern("yyyyMMdd_HHmmss_").format(time.atZone(ZoneOffset.UTC))
                + UUID.randomUUID().toString().substring(0, 8);
    }
}
