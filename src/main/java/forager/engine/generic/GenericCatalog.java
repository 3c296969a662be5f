package forager.engine.generic;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.Dialects;
import forager.engine.Partition;
import forager.engine.StatementRefusedException;
import forager.engine.Table;
import forager.engine.hs2.ReconnectingSession;
import forager.engine.hs2.ServerLink;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the protocol's own listings say, which is names and types. They know of no partitions or files. */
record GenericCatalog(ServerLink link) implements Catalog {
    static Column withoutNesting(Column column) {
        return column.kind() == Column.Kind.NESTED ? new Column(column.name(), "string") : column;
    }

    /** The listings take names as patterns, so the caller picks the rows that match exactly. */
    private List<List<String>> list(ReconnectingSession.Listing listing, String... fields) {
        return link.server().list(listing, List.of(fields), link.progress());
    }

    @Override
    public List<String> databases() {
        return list(DatabaseMetaData::getSchemas, "TABLE_SCHEM").stream()
                .map(row -> row.get(0))
                .sorted()
                .toList();
    }

    @Override
    public List<Entry> tables(String database) {
        return list(server -> server.getTables(null, database, "%", null), "TABLE_SCHEM", "TABLE_NAME", "TABLE_TYPE")
                .stream()
                .filter(row -> row.get(0).equalsIgnoreCase(database))
                .map(row -> new Entry(
                        new TableName(database, row.get(1)), row.get(2).endsWith("VIEW")))
                .sorted(Comparator.comparing(entry -> entry.name().table()))
                .toList();
    }

    @Override
    public Optional<Table> find(TableName name) {
        List<Column> columns =
                link.columns(name.database(), name.table()).getOrDefault(name.table(), List.of()).stream()
                        .map(GenericCatalog::withoutNesting)
                        .toList();
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        Table.Kind kind =
                tables(name.database()).contains(new Entry(name, true)) ? Table.Kind.VIEW : Table.Kind.MANAGED;
        return Optional.of(new Table(name, kind, columns, List.of(), "", "", Optional.empty()));
    }

    @Override
    public Map<String, List<Column>> columns(String database) {
        try {
            return link.columns(database, "%");
        } catch (StatementRefusedException e) {
            return Map.of();
        }
    }

    @Override
    public List<Partition> partitions(Table table) {
        return List.of();
    }

    @Override
    public String location(TableName table, Partition partition) {
        return "";
    }

    @Override
    public String databaseLocation(String database) {
        return "";
    }

    @Override
    public String definition(TableName name) {
        return String.join("\n", firstColumn("SHOW CREATE TABLE " + Dialects.UNKNOWN.quoteIdentifier(name)));
    }

    @Override
    public String annotations(TableName name) {
        return "";
    }

    @Override
    public String currentDatabase() {
        try {
            return firstColumn("SELECT current_database()").get(0);
        } catch (StatementRefusedException unknownFunction) {
            return "default";
        }
    }

    @Override
    public List<String> functions() {
        return List.of();
    }

    private List<String> firstColumn(String sql) {
        Result.Collector rows = new Result.Collector(Integer.MAX_VALUE);
        link.send(sql, rows);
        return rows.result().firstColumn();
    }
}
