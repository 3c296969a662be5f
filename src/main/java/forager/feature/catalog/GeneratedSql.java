package forager.feature.catalog;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.engine.Table;
import forager.feature.editor.PlainNames;

/** Statements for the editor, to start from. Names are quoted only where they must be. */
public record GeneratedSql(SqlDialect dialect) {
    private static final String LIMIT = "\nLIMIT 1000;\n";

    public String name(String name) {
        return PlainNames.quotedIfNeeded(name, dialect);
    }

    public String name(TableName table) {
        return name(table.database()) + "." + name(table.table());
    }

    public String use(String database) {
        return "USE " + name(database) + ";\n";
    }

    public String rows(TableName table) {
        return "SELECT *\nFROM " + name(table) + LIMIT;
    }

    public String rows(TableName table, Partition partition) {
        return "SELECT *\n" + from(table, partition) + LIMIT;
    }

    public String columns(Table table) {
        return table.allColumns().stream()
                .map(column -> name(column.name()))
                .collect(joining(",\n  ", "SELECT\n  ", "\nFROM " + name(table.name()) + LIMIT));
    }

    public String count(TableName table, Partition partition) {
        return "SELECT count(*) AS row_count\n" + from(table, partition) + ";\n";
    }

    /** It names no source yet, so it cannot be run by mistake. */
    public String insert(Table table) {
        String columns =
                table.allColumns().stream().map(column -> name(column.name())).collect(joining(",\n  "));
        return "INSERT INTO " + name(table.name()) + "\nSELECT\n  " + columns
                + "\nFROM -- the table to take the rows from\n";
    }

    public String commonValues(TableName table, Column column) {
        return "SELECT %1$s, count(*) AS row_count\nFROM %2$s\nGROUP BY %1$s\nORDER BY row_count DESC\nLIMIT 100;\n"
                .formatted(name(column.name()), name(table));
    }

    public String summary(TableName table, Column column) {
        return "SELECT\n  count(*) AS row_count,\n  count(%1$s) AS not_null,\n  count(DISTINCT %1$s) AS distinct_values,\n  min(%1$s) AS lowest,\n  max(%1$s) AS highest\nFROM %2$s;\n"
                .formatted(name(column.name()), name(table));
    }

    private String from(TableName table, Partition partition) {
        return "FROM " + name(table) + (partition.values().isEmpty() ? "" : "\nWHERE " + partition.condition(dialect));
    }
}
