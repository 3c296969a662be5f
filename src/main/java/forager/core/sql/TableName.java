package forager.core.sql;

import forager.core.job.BadRequest;
import java.util.Locale;
import java.util.regex.Pattern;

public record TableName(String database, String table) {
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]{0,127}");

    /** Reads DB.TABLE as a user types it. */
    public static TableName parse(String text) {
        String[] parts = text.strip().split("\\.", -1);
        if (parts.length != 2) {
            throw new BadRequest("\"" + text + "\" is not a table name. Write it as DATABASE.TABLE.");
        }
        return new TableName(plainName("database", parts[0]), plainName("table", parts[1]));
    }

    /** Checks a name that must be valid on every warehouse, and lowers it as Hive would. */
    public static String plainName(String kind, String name) {
        if (!PLAIN_NAME.matcher(name).matches()) {
            throw new BadRequest("\"" + name + "\" is not a " + kind
                    + " name. Use at most 128 letters, digits and underscores, starting with a letter.");
        }
        return name.toLowerCase(Locale.ROOT);
    }

    public TableName sibling(String otherTable) {
        return new TableName(database, otherTable);
    }

    @Override
    public String toString() {
        return database + "." + table;
    }
}
