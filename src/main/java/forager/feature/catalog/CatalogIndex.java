package forager.feature.catalog;

import forager.core.data.Column;
import forager.core.sql.TableName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The names of one login's tables and columns. */
public record CatalogIndex(List<Database> databases) {
    public static final CatalogIndex EMPTY = new CatalogIndex(List.of());

    /** @param columnsRead when, in milliseconds since 1970; 0 if its tables' columns are yet to be read */
    public record Database(String name, long columnsRead, List<Entry> tables) {}

    public record Entry(String name, boolean view, List<Column> columns) {}

    public Optional<Database> database(String name) {
        return databases.stream().filter(database -> database.name.equals(name)).findFirst();
    }

    /** Whether it has reached one of the {@link CatalogIndexer}'s limits. */
    public boolean isCutOff() {
        List<Entry> tables =
                databases.stream().flatMap(database -> database.tables.stream()).toList();
        return tables.size() >= CatalogIndexer.MAX_TABLES
                || tables.stream().mapToLong(table -> table.columns.size()).sum() >= CatalogIndexer.MAX_COLUMNS;
    }

    public Stream<TableName> tableNames() {
        return databases.stream()
                .flatMap(database -> database.tables.stream().map(table -> new TableName(database.name, table.name)));
    }
}
