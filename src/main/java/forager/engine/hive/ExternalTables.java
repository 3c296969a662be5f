package forager.engine.hive;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.sql.TableName;
import forager.engine.Session;
import forager.engine.TableLoad;
import java.util.Map;
import java.util.TreeMap;

/**
 * Creates and drops Hive's external tables so that no file is deleted with them. A server may be set to purge every external
 * table that does not say otherwise, and a table's owner may have made it managed.
 */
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

    /** Drops the table, if there is one, and leaves its files and those of its partitions. */
    public static void dropKeepingFiles(Session session, TableName table) {
        if (session.catalog().find(table).isPresent()) {
            keepFiles(session, table);
            session.execute("DROP TABLE " + HIVE.quoteIdentifier(table));
        }
    }

    /** Makes it safe to drop the table, or one of its partitions. */
    public static void keepFiles(Session session, TableName table) {
        session.execute(setting(table, Map.of("EXTERNAL", "TRUE", PURGE, "false")));
    }

    /** The statement that sets some of a table's properties. */
    public static String setting(TableName table, Map<String, String> properties) {
        return "ALTER TABLE " + HIVE.quoteIdentifier(table) + " SET " + clause(properties);
    }

    private static String clause(Map<String, String> properties) {
        return properties.entrySet().stream()
                .map(property -> HIVE.quoteLiteral(property.getKey()) + " = " + HIVE.quoteLiteral(property.getValue()))
                .collect(joining(", ", "TBLPROPERTIES (", ")"));
    }
}
