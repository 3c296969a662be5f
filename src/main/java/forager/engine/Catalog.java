package forager.engine;

import forager.core.data.Column;
import forager.core.sql.TableName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** What a warehouse holds. On a cluster none of this reads a table's rows. */
public interface Catalog {
    record Entry(TableName name, boolean view) {}

    List<String> databases();

    List<Entry> tables(String database);

    Optional<Table> find(TableName name);

    /** The columns of a database's tables, by the table's name. It leaves out the tables that the user may not describe. */
    Map<String, List<Column>> columns(String database);

    default TableRemarks remarks(Table table) {
        return TableRemarks.NONE;
    }

    /** One for each of these partitions, or for the whole table where a partition has no values. */
    default List<TableSize> sizes(Table table, List<Partition> partitions) {
        return Collections.nCopies(partitions.size(), TableSize.UNKNOWN);
    }

    /** In natural order: month 2 before month 10. */
    List<Partition> partitions(Table table);

    /** The directory that holds a partition's files; empty on Local. */
    String location(TableName table, Partition partition);

    /** The directory for a database's tables; empty on Local. */
    String databaseLocation(String database);

    String definition(TableName name);

    /** The size of a table's files, if it is on record. It may be out of date. */
    default OptionalLong bytes(TableName name) {
        return OptionalLong.empty();
    }

    /** What a user may have added to a table besides columns and rows, such as comments. It is for comparing, not for showing. */
    String annotations(TableName name);

    /** Empty on Local, and where the server cannot list the files, as for a view. */
    default Optional<FileStats> fileStats(TableName name) {
        return Optional.empty();
    }

    /**
     * A fingerprint for each of these partitions, or for the whole table where a partition has no values. None at all if a change to
     * the rows might not show in them, as for a view. It reads no rows.
     */
    default List<Fingerprint> fingerprints(Table table, List<Partition> partitions) {
        return List.of();
    }

    /** The {@link Staleness#warning} for a name that a query reads, or for a table behind that view, as far as the user may look at them. */
    default Optional<String> staleness(TableName name) {
        return Optional.empty();
    }

    /** The same for a table that has been described already. */
    default Optional<String> staleness(Table table) {
        return Optional.empty();
    }

    /** Where this session looks for a table that is named without its database. */
    String currentDatabase();

    List<String> functions();

    default Table get(TableName name) {
        return find(name).orElseThrow(() -> new MissingTableException("There is no table " + name + ".", null));
    }
}
