package forager.engine.metastore;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.sql.TableName;
import forager.engine.TableLoad;
import java.util.Map;
import java.util.TreeMap;

/** The statements for external tables. Each says that its files stay, because a server may purge every table that does not. */
public final class ExternalTables {
    public static final String PURGE = "external.table.purge";

    private ExternalTables() {}

    /** The end of a CREATE EXTERNAL TABLE statement. */
    public static String at(String location, Map<String, String> properties) {
        Map<String, String> all = new TreeMap<>(properties);
        all.put(PURGE, "false");
        return " LOCATION " + HIVE.quoteLiteral(location) + " " + clause(all);
    }

    /** The statement that creates a table for a load. Without partitions, the table lies where its one part does. */
    static String creating(TableName table, TableLoad load, Map<String, String> properties) {
        boolean partitioned = !load.partitionColumns().isEmpty();
        String location = partitioned
                ? load.location()
                : load.parts().isEmpty()
                        ? load.location() + "/empty"
                        : load.parts().get(0).location();
        return "CREATE EXTERNAL TABLE " + HIVE.quoteIdentifier(table) + " " + HIVE.declarations(load.columns())
                + (partitioned ? " PARTITIONED BY " + HIVE.declarations(load.partitionColumns()) : "")
                + " STORED AS PARQUET" + at(location, properties);
    }

    /** The statement that sets some of a table's properties. */
    public static String setting(TableName table, Map<String, String> properties) {
        return "ALTER TABLE " + HIVE.quoteIdentifier(table) + " SET " + clause(properties);
    }

    public static String clause(Map<String, String> properties) {
        return new TreeMap<>(properties)
                .entrySet().stream()
                        .map(property ->
                                HIVE.quoteLiteral(property.getKey()) + " = " + HIVE.quoteLiteral(property.getValue()))
                        .collect(joining(", ", "TBLPROPERTIES (", ")"));
    }
}
