package forager.engine.metastore;

import static forager.engine.Dialects.HIVE;

import forager.core.data.Column;
import forager.core.sql.TableName;
import forager.engine.Table;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What DESCRIBE FORMATTED says of a table or a partition.
 *
 * @param query a view's; otherwise empty
 * @param reading how its files are read: the input format, the SerDe and its settings
 */
public record TableDescription(
        Table.Kind kind,
        String owner,
        List<Column> columns,
        List<Column> partitionColumns,
        List<String> columnComments,
        String location,
        String format,
        String query,
        String reading,
        Map<String, String> properties) {
    private static final Pattern BOOKKEEPING = Pattern.compile(
            "transient_lastDdlTime|last_modified_.*|num[A-Z].*|totalSize|rawDataSize|COLUMN_STATS_ACCURATE|comment|(spark\\.sql\\.statistics|forager)\\..*");
    private static final Set<String> FILE_FORMATS = Set.of(
            "ORC",
            "Parquet",
            "Avro",
            "CSV",
            "JSON",
            "Text",
            "SequenceFile",
            "RegexSerDe",
            "MultiDelimitSerDe",
            "ColumnarSerDe",
            "LazyBinaryColumnarSerDe");

    /** Whether its rows depend on nothing but the files in its directory. Those of a storage handler or a list of links do. */
    boolean isPlainFiles() {
        return kind != Table.Kind.VIEW
                && FILE_FORMATS.contains(format)
                && !reading.matches("(?is).*(symlink|hoodie|hudi|iceberg|delta|avro\\.schema\\.url).*")
                && !properties.containsKey("storage_handler")
                && !properties.containsKey("avro.schema.url");
    }

    boolean isTransactional() {
        return Boolean.parseBoolean(properties.get("transactional"));
    }

    /** All that decides which rows its files give. */
    String meaning() {
        Map<String, String> lasting = new TreeMap<>(properties);
        lasting.keySet().removeIf(BOOKKEEPING.asMatchPredicate());
        return String.join(
                "\n", columns.toString(), partitionColumns.toString(), location, reading, lasting.toString());
    }

    public static Table.Kind kindOf(String type) {
        return type.endsWith("VIEW")
                ? Table.Kind.VIEW
                : type.startsWith("EXTERNAL") ? Table.Kind.EXTERNAL : Table.Kind.MANAGED;
    }

    /** For a user who may not see the server's own. */
    String asStatement(TableName name) {
        String remark = "-- You may not run SHOW CREATE TABLE on it, so this is made from its description.\n";
        if (kind == Table.Kind.VIEW) {
            return remark + "CREATE VIEW " + HIVE.quoteIdentifier(name) + " AS " + query;
        }
        return remark + "CREATE " + (kind == Table.Kind.EXTERNAL ? "EXTERNAL " : "") + "TABLE "
                + HIVE.quoteIdentifier(name) + " " + HIVE.declarations(columns)
                + (partitionColumns.isEmpty() ? "" : "\nPARTITIONED BY " + HIVE.declarations(partitionColumns))
                + "\n-- Stored as " + format + "\nLOCATION " + HIVE.quoteLiteral(location);
    }

    public static String formatOf(String serde, String input) {
        String name = serde.substring(serde.lastIndexOf('.') + 1);
        return switch (name) {
            case "OrcSerde" -> "ORC";
            case "ParquetHiveSerDe" -> "Parquet";
            case "AvroSerDe" -> "Avro";
            case "OpenCSVSerde" -> "CSV";
            case "JsonSerDe" -> "JSON";
            case "LazySimpleSerDe" -> input.contains("SequenceFile") ? "SequenceFile" : "Text";
            case "null" -> "";
            default -> name;
        };
    }
}
