package forager.engine.hive;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.engine.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The sections of DESCRIBE FORMATTED, for a table or a partition. */
record TableDescription(
        List<Column> columns,
        List<Column> partitionColumns,
        List<String> columnComments,
        Map<String, String> facts,
        Map<String, String> properties) {
    static TableDescription parse(Result result) {
        TableDescription description = new TableDescription(
                new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new HashMap<>(), new HashMap<>());
        String section = "";
        String fact = "";
        for (Row row : result.rows()) {
            String first = row.text(0).strip();
            String second = row.text(1).strip();
            if (first.startsWith("# ")) {
                section = first.equals("# col_name") ? section : first;
            } else if (section.isEmpty() || section.equals("# Partition Information")) {
                if (!first.isEmpty() && !second.isEmpty()) {
                    (section.isEmpty() ? description.columns : description.partitionColumns)
                            .add(new Column(first, second));
                    description.columnComments.add(row.text(2).strip());
                }
            } else if (!first.isEmpty()) {
                fact = first;
                description.facts.putIfAbsent(first, second);
            } else if (fact.equals("Table Parameters:") && !second.isEmpty()) {
                description.properties.put(second, row.text(2).strip());
            }
        }
        return description;
    }

    String location() {
        return facts.getOrDefault("Location:", "");
    }

    Table.Kind kind() {
        String type = facts.getOrDefault("Table Type:", "");
        return type.endsWith("VIEW")
                ? Table.Kind.VIEW
                : type.startsWith("EXTERNAL") ? Table.Kind.EXTERNAL : Table.Kind.MANAGED;
    }

    String format() {
        String serde = facts.getOrDefault("SerDe Library:", "");
        String input = facts.getOrDefault("InputFormat:", "");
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
