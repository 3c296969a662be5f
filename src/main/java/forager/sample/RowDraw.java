package forager.sample;

import static java.util.stream.Collectors.joining;

import forager.pack.Fragments;
import forager.pack.Template;
import forager.script.Dialect;
import forager.warehouse.Column;
import forager.warehouse.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The query that draws from a table with no known key. A row's key is its values, and its number among equal rows. */
record RowDraw(Dialect dialect, Fragments fragments) {
    String query(Table table, Draw draw) {
        Map<String, String> values = new HashMap<>(draw.toSql(dialect));
        List<String> parts = new ArrayList<>();
        for (Column column : table.allColumns()) {
            // Hive cannot turn nested values into text.
            if (!column.type().matches("(?i).*[<\\[].*|(struct|map|union)\\(.*")) {
                String parameter = "column" + parts.size();
                values.put(parameter, dialect.name(column.name()));
                parts.add((column.kind() == Column.Kind.DOUBLE || column.kind() == Column.Kind.FLOAT
                                ? "@number_key(${"
                                : "@key(${")
                        + parameter + "})");
            }
        }
        values.put("table", dialect.name(table.name()));
        values.put(
                "columns",
                table.allColumns().stream()
                        .map(column -> dialect.name(column.name()))
                        .collect(joining(", ")));
        String query = """
                SELECT ${columns} FROM (
                  SELECT keyed.*, row_number() OVER (PARTITION BY forager_key) AS forager_copy
                  FROM (SELECT ${columns}, md5(concat_ws('|', %s)) AS forager_key FROM ${table}) keyed) numbered
                WHERE @drawn(concat(forager_key, '|', @key(forager_copy)))""".formatted(parts.isEmpty() ? "''" : String.join(", ", parts));
        return new Template(query, fragments).render(dialect, values);
    }
}
