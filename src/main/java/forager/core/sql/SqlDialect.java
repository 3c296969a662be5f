package forager.core.sql;

import static forager.core.sql.SqlDialect.LOCAL;

import forager.core.job.BadRequest;

/** The SQL that a warehouse speaks, and how names and values are written in it so that they stay names and values. */
public enum SqlDialect {
    HIVE("HiveQL"),
    LOCAL("DuckDB SQL");

    private final String title;

    SqlDialect(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public String quoteIdentifier(String name) {
        if (this == LOCAL) {
            return '"' + name.replace("\"", "\"\"") + '"';
        }
        if (name.contains("${")) {
            throw new BadRequest("Hive would take the name " + name + " for a variable.");
        }
        return '`' + name.replace("`", "``") + '`';
    }

    public String quoteIdentifier(TableName table) {
        return quoteIdentifier(table.database()) + "." + quoteIdentifier(table.table());
    }

    /** A finite number. With an exponent, both warehouses read it as a double. */
    public static String number(double number) {
        String text = Double.toString(number) + (Double.toString(number).contains("E") ? "" : "E0");
        return text.startsWith("-") ? "(" + text + ")" : text;
    }

    public String quoteLiteral(String text) {
        if (this == LOCAL) {
            String quoted = "'" + text.replace("'", "''") + "'";
            return text.indexOf('\0') < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
        }
        StringBuilder quoted = new StringBuilder("'");
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                // The server expands ${…} even inside quotes, unless the brace is escaped.
                case '\\', '\'', '{' -> quoted.append('\\').append(character);
                default -> quoted.append(character < ' ' ? String.format("\\%03o", (int) character) : character);
            }
        }
        return quoted.append("'").toString();
    }
}
