package forager.script;

import forager.job.BadRequest;

/** The SQL that a warehouse speaks, and how names and values are written in it so that they stay names and values. */
public enum Dialect {
    HIVE("HiveQL"),
    LOCAL("DuckDB SQL");

    private final String title;

    Dialect(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public String name(String name) {
        if (this == LOCAL) {
            return '"' + name.replace("\"", "\"\"") + '"';
        }
        if (name.contains("${")) {
            throw new BadRequest("Hive would take the name " + name + " for a variable.");
        }
        return '`' + name.replace("`", "``") + '`';
    }

    public String name(TableName table) {
        return name(table.database()) + "." + name(table.table());
    }

    /** A finite number. With an exponent, both warehouses read it as a double. */
    public static String number(double number) {
        String text = Double.toString(number) + (Double.toString(number).contains("E") ? "" : "E0");
        return text.startsWith("-") ? "(" + text + ")" : text;
    }

    public String text(String text) {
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
