package forager.engine.metastore;

import static forager.engine.Dialects.HIVE;

import forager.core.data.Column;
import forager.core.sql.TableName;
import forager.engine.Table;
import java.util.List;
import java.util.Map;

/**
 * What DESCRIBE FORMATTED says of a table or a partition.
 *
 * @param query a view's; otherwise empty
 */
public record TableDescription(
        Table.Kind kind,
        List<Column> columns,
        List<Column> partitionColumns,
        List<String> columnComments,
        String location,
        String format,
        String query,
        Map<String, String> properties) {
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
