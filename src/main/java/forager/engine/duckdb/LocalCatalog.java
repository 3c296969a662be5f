package forager.engine.duckdb;

import static forager.engine.Dialects.DUCKDB;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.home.Digests;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.Fingerprint;
import forager.engine.MissingTableException;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.TableRemarks;
import forager.engine.TableSize;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A database is a DuckDB schema. DuckDB has no partitions or table properties, so Forager's tables keep their ownership record and
 * the names of their partition columns as JSON in the table's comment.
 */
record LocalCatalog(Session session) implements Catalog {
    static final String PARTITION_COLUMNS = "forager.partitioned.by";

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String OBJECTS = """
            SELECT name, is_view, comment, sql FROM (
              SELECT database_name, schema_name, table_name AS name, false AS is_view, comment, sql FROM duckdb_tables()
              UNION ALL
              SELECT database_name, schema_name, view_name, true, comment, sql FROM duckdb_views() WHERE NOT internal)
            WHERE database_name = current_database() AND lower(schema_name) = lower(%s)
            """;

    static String comment(Map<String, String> properties) {
        return JSON.valueToTree(properties).toString();
    }

    @Override
    public List<String> databases() {
        return session.query(
                        "SELECT schema_name FROM duckdb_schemas() WHERE database_name = current_database() ORDER BY 1")
                .firstColumn();
    }

    @Override
    public List<Entry> tables(String database) {
        return session.query(OBJECTS.formatted(DUCKDB.quoteLiteral(database)) + " ORDER BY name").rows().stream()
                .map(row -> new Entry(new TableName(database, row.text(0)), isView(row)))
                .toList();
    }

    @Override
    public Optional<Table> find(TableName name) {
        return object(name).map(object -> {
            Map<String, String> properties = properties(object.text(2));
            Optional<TableOwnership> mark = TableOwnership.read(name, properties);
            Predicate<Column> partitions = column -> List.of(
                            properties.getOrDefault(PARTITION_COLUMNS, "").split(",", -1))
                    .contains(column.name());
            List<Column> columns = columns(name);
            return new Table(
                    name,
                    isView(object) ? Table.Kind.VIEW : Table.Kind.MANAGED,
                    columns.stream().filter(partitions.negate()).toList(),
                    columns.stream().filter(partitions).toList(),
                    "The Local warehouse",
                    "DuckDB",
                    mark);
        });
    }

    List<Column> columns(TableName name) {
        return session.query("DESCRIBE " + DUCKDB.quoteIdentifier(name)).rows().stream()
                .map(row -> new Column(row.text(0), row.text(1)))
                .toList();
    }

    @Override
    public Map<String, List<Column>> columns(String database) {
        String query =
                "SELECT table_name, column_name, data_type FROM duckdb_columns() WHERE database_name = current_database() AND NOT internal AND schema_name = "
                        + DUCKDB.quoteLiteral(database) + " ORDER BY column_index";
        return session.query(query).rows().stream()
                .collect(Collectors.groupingBy(
                        row -> row.text(0),
                        Collectors.mapping(row -> new Column(row.text(1), row.text(2)), Collectors.toList())));
    }

    @Override
    public TableRemarks remarks(Table table) {
        String comment = object(table.name()).map(row -> row.text(2)).orElse("");
        Map<String, String> comments = session
                .query("SELECT column_name, comment FROM duckdb_columns()" + whereIs(table.name())
                        + " AND comment IS NOT NULL")
                .rows()
                .stream()
                .collect(Collectors.toMap(row -> row.text(0), row -> row.text(1)));
        return new TableRemarks(
                "",
                properties(comment).keySet().stream().anyMatch(key -> key.startsWith("forager.")) ? "" : comment,
                comments);
    }

    /** Counting a table takes no time here. It has no files of its own. */
    @Override
    public List<TableSize> sizes(Table table, List<Partition> partitions) {
        if (table.kind() == Table.Kind.VIEW || partitions.isEmpty()) {
            return Catalog.super.sizes(table, partitions);
        }
        List<Column> keys =
                partitions.get(0).values().stream().map(Partition.Value::column).toList();
        String query = "SELECT count(*)" + (keys.isEmpty() ? "" : ", " + DUCKDB.names(keys)) + " FROM "
                + DUCKDB.quoteIdentifier(table.name()) + " GROUP BY ALL";
        Map<Partition, Long> counts = session.query(query).rows().stream()
                .collect(Collectors.toMap(
                        row -> new Partition(IntStream.range(0, keys.size())
                                .mapToObj(i -> new Partition.Value(keys.get(i), row.textOrNull(i + 1)))
                                .toList()),
                        row -> row.count(0)));
        return partitions.stream()
                .map(partition -> new TableSize(
                        Optional.of(new TableSize.Rows(counts.getOrDefault(partition, 0L), TableSize.Basis.COUNTED)),
                        OptionalLong.empty(),
                        /* listed= */ false,
                        OptionalLong.empty(),
                        Optional.empty()))
                .toList();
    }

    private static String whereIs(TableName name) {
        return " WHERE database_name = current_database() AND lower(schema_name) = lower("
                + DUCKDB.quoteLiteral(name.database()) + ") AND lower(table_name) = lower("
                + DUCKDB.quoteLiteral(name.table()) + ")";
    }

    @Override
    public List<Partition> partitions(Table table) {
        if (table.partitionColumns().isEmpty()) {
            return List.of();
        }
        List<Column> columns = table.partitionColumns();
        List<Partition> partitions = new ArrayList<>();
        String query = "SELECT DISTINCT " + DUCKDB.names(columns) + " FROM " + DUCKDB.quoteIdentifier(table.name());
        for (Row row : session.query(query).rows()) {
            partitions.add(new Partition(IntStream.range(0, columns.size())
                    .mapToObj(i -> new Partition.Value(columns.get(i), row.textOrNull(i)))
                    .toList()));
        }
        return partitions.stream().sorted().toList();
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
    public String annotations(TableName name) {
        String query = """
                SELECT concat_ws(' ', column_name, comment, column_default, is_nullable) FROM duckdb_columns()%1$s
                UNION ALL SELECT constraint_text FROM duckdb_constraints()%1$s
                UNION ALL SELECT index_name FROM duckdb_indexes()%1$s ORDER BY 1""".formatted(whereIs(name));
        return String.join("\n", session.query(query).firstColumn());
    }

    /** DuckDB keeps no version of one table, so a write to any table changes them all. It spells zoned times in this computer's zone. */
    @Override
    public List<Fingerprint> fingerprints(Table table, List<Partition> partitions) {
        if (table.kind() == Table.Kind.VIEW) {
            return List.of();
        }
        String file = session.row("SELECT path FROM duckdb_databases() WHERE database_name = current_database()")
                .text(0);
        try {
            String version = Digests.version(Stream.of(Path.of(file), Path.of(file + ".wal"))
                    .filter(Files::exists)
                    .toList());
            return Collections.nCopies(
                    partitions.size(),
                    new Fingerprint(Digests.of(version + ZoneId.systemDefault()), 0, /* settled= */ true));
        } catch (IOException checkpointed) {
            return List.of();
        }
    }

    @Override
    public String currentDatabase() {
        return session.query("SELECT current_schema()").firstColumn().get(0);
    }

    @Override
    public List<String> functions() {
        return session.query("SELECT DISTINCT function_name FROM duckdb_functions() ORDER BY 1")
                .firstColumn();
    }

    @Override
    public String definition(TableName name) {
        return object(name)
                .map(row -> row.text(3))
                .orElseThrow(() -> new MissingTableException("There is no table " + name + ".", null));
    }

    private Optional<Row> object(TableName name) {
        String query = OBJECTS.formatted(DUCKDB.quoteLiteral(name.database())) + " AND lower(name) = lower("
                + DUCKDB.quoteLiteral(name.table()) + ")";
        return session.query(query).rows().stream().findFirst();
    }

    private static boolean isView(Row object) {
        return Objects.equals(object.get(1), true);
    }

    private static Map<String, String> properties(String comment) {
        try {
            return comment.startsWith("{") ? JSON.readValue(comment, new TypeReference<>() {}) : Map.of();
        } catch (JsonProcessingException notOurs) {
            return Map.of();
        }
    }
}
