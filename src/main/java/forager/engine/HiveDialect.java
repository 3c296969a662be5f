package forager.engine;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.job.BadRequest;
import forager.core.sql.PlanStep;
import forager.core.sql.SourcePosition;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlRunner;
import forager.core.sql.TableName;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

class HiveDialect implements SqlDialect {
    private static final Pattern POSITION =
            Pattern.compile("(?i)\\b(?:line |Exception (?:\\[Error \\d+]: )?)(\\d{1,9}):(\\d{1,9})\\b");

    @Override
    public String packName() {
        return "hive";
    }

    @Override
    public String title() {
        return "HiveQL";
    }

    @Override
    public boolean has(Trait trait) {
        return trait != Trait.TRANSACTIONS;
    }

    @Override
    public String quoteIdentifier(String name) {
        return '`' + withoutVariable(name).replace("`", "``") + '`';
    }

    private static String withoutVariable(String name) {
        if (name.contains("${")) {
            throw new BadRequest("Hive would take the name " + name + " for a variable.");
        }
        return name;
    }

    @Override
    public String quoteLiteral(String text) {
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

    @Override
    public String typeName(DataType type) {
        return withoutVariable(type.canonical());
    }

    /**
     * Times are text, which Hive's date functions take as it is. Hive 3 cannot read DuckDB's Parquet timestamps, and Hive's own
     * writer moves those that fall in the server's clock change.
     */
    @Override
    public List<Column> inParquet(List<Column> columns) {
        return columns.stream()
                .map(column -> column.kind() == Column.Kind.TIMESTAMP ? new Column(column.name(), "string") : column)
                .toList();
    }

    /** The types must be Hive's own. They keep their spelling, such as varchar(10). */
    @Override
    public String declarations(List<Column> columns) {
        return columns.stream()
                .map(column -> quoteIdentifier(column.name()) + " " + withoutVariable(column.type()))
                .collect(joining(", ", "(", ")"));
    }

    /**
     * Hive's own hash is linear, so edits cancel out in a sum. It is also the same for 0, -1 and NULL, and for AP and B1. So
     * values go through a CRC first, except those whose text depends on how Hive runs the query.
     */
    @Override
    public String rowHash(List<Column> columns) {
        return columns.stream().map(this::hashInput).collect(joining(", ", "crc32(cast(hash(", ") AS string))"));
    }

    private String hashInput(Column column) {
        String name = quoteIdentifier(column.name());
        return switch (column.kind()) {
            case TEXT, INTEGER -> "crc32(concat('.', " + name + "))";
            case BINARY -> "crc32(" + name + "), " + name + " IS NULL";
            default -> name + ", " + name + " IS NULL";
        };
    }

    @Override
    public String tryCast(String value, String type) {
        return "cast(" + value + " AS " + type + ")";
    }

    /** The look-behind keeps a long run of inner spaces from being tried once for each of them. */
    @Override
    public String trim(String text, String characters) {
        String any = characters.chars().mapToObj("\\x{%X}"::formatted).collect(joining("", "[", "]"));
        return "regexp_replace(" + text + ", " + quoteLiteral("^%1$s+|(?<!%1$s)%1$s++\\z".formatted(any)) + ", '')";
    }

    @Override
    public String itemAt(List<String> items, String index) {
        return "array(" + String.join(", ", items) + ")[" + index + "]";
    }

    @Override
    public String unpivot(List<String> values, String rows) {
        return "SELECT col, val FROM (SELECT array(%s) AS vals FROM %s) wide LATERAL VIEW posexplode(vals) cell AS col, val"
                .formatted(String.join(", ", values), rows);
    }

    @Override
    public String groupingSets(List<String> keys, List<List<String>> sets) {
        return String.join(", ", keys)
                + sets.stream()
                        .map(set -> "(" + String.join(", ", set) + ")")
                        .collect(joining(", ", " GROUPING SETS (", ")"));
    }

    /** Strict mode refuses ORDER BY without LIMIT. */
    @Override
    public String afterOrderBy() {
        return "\nLIMIT 1000000000";
    }

    /**
     * The lateral view changes no row. It turns off two parts of Hive that get nested values wrong with no error: the vectorised
     * Parquet reader, which fills empty and NULL arrays, and Hive 3's optimiser, which assumes that they are never NULL.
     */
    @Override
    public String nestedScan(TableName table) {
        return quoteIdentifier(table) + " LATERAL VIEW explode(array(1)) forager_once AS forager_one";
    }

    @Override
    public List<PlanStep> plan(SqlRunner session, String statement) {
        return HivePlan.of(session, statement);
    }

    @Override
    public OptionalInt faultOffset(String sql, String engineMessage) {
        Matcher at = POSITION.matcher(engineMessage);
        return at.find() && !at.group(1).equals("0")
                ? OptionalInt.of(
                        SourcePosition.startOfLine(sql, Integer.parseInt(at.group(1))) + Integer.parseInt(at.group(2)))
                : OptionalInt.empty();
    }

    @Override
    public String withoutPosition(String message) {
        return message.replaceFirst("(?i)\\bline \\d+:\\d+ ", "").strip();
    }
}
