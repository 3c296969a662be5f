package forager.engine;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.sql.PlanStep;
import forager.core.sql.SourcePosition;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlRunner;
import forager.core.sql.TableName;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class DuckDbDialect implements SqlDialect {
    /** DuckDB shows a part of the line, with a caret under it. */
    private static final Pattern POSITION =
            Pattern.compile("(?m)^(LINE (\\d{1,9}): (?:\\.\\.\\.)?)(.*?)(?:\\.\\.\\.)?\n( *)\\^");

    @Override
    public String packName() {
        return "local";
    }

    @Override
    public String title() {
        return "DuckDB SQL";
    }

    @Override
    public boolean has(Trait trait) {
        return trait == Trait.TRANSACTIONS;
    }

    @Override
    public String quoteIdentifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    @Override
    public String quoteLiteral(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        return text.indexOf('\0') < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
    }

    @Override
    public String typeName(DataType type) {
        if (type instanceof DataType.ListOf list) {
            return typeName(list.element()) + "[]";
        }
        if (type instanceof DataType.MapOf map) {
            return "MAP(" + typeName(map.key()) + ", " + typeName(map.value()) + ")";
        }
        if (type instanceof DataType.Scalar scalar) {
            return switch (scalar.kind()) {
                case TEXT -> "VARCHAR";
                case NESTED -> "JSON";
                case BINARY -> "BLOB";
                case TIMESTAMP -> scalar.spelling().equalsIgnoreCase("timestamp_ns") ? "TIMESTAMP_NS" : "TIMESTAMP";
                default ->
                    scalar.canonical().equals("int")
                            ? "INTEGER"
                            : scalar.canonical().toUpperCase(Locale.ROOT);
            };
        }
        DataType.StructOf struct = type instanceof DataType.UnionOf union ? union.asStruct() : (DataType.StructOf) type;
        return struct.fields().stream()
                .map(field -> quoteIdentifier(field.name()) + " " + typeName(field.type()))
                .collect(joining(",", "STRUCT(", ")"));
    }

    @Override
    public String declarations(List<Column> columns) {
        return columns.stream()
                .map(column -> quoteIdentifier(column.name()) + " " + typeOf(column))
                .collect(joining(", ", "(", ")"));
    }

    @Override
    public String rowHash(List<Column> columns) {
        return "hash(" + names(columns) + ")";
    }

    @Override
    public String tryCast(String value, String type) {
        return "try_cast(" + value + " AS " + type + ")";
    }

    @Override
    public String trim(String text, String characters) {
        return characters.chars().mapToObj("chr(%d)"::formatted).collect(joining(" || ", "trim(" + text + ", ", ")"));
    }

    @Override
    public String itemAt(List<String> items, String index) {
        return "[" + String.join(", ", items) + "][" + index + " + 1]";
    }

    @Override
    public String unpivot(List<String> values, String rows) {
        return "SELECT unnest(range(" + values.size() + ")) AS col, unnest([" + String.join(", ", values)
                + "]) AS val FROM " + rows;
    }

    @Override
    public String groupingSets(List<String> keys, List<List<String>> sets) {
        return sets.stream()
                .map(set -> "(" + String.join(", ", set) + ")")
                .collect(joining(", ", "GROUPING SETS (", ")"));
    }

    @Override
    public String afterOrderBy() {
        return "";
    }

    @Override
    public String nestedScan(TableName table) {
        return quoteIdentifier(table);
    }

    @Override
    public List<PlanStep> plan(SqlRunner session, String statement) {
        return DuckDbPlan.of(session, statement);
    }

    @Override
    public OptionalInt faultOffset(String sql, String engineMessage) {
        Matcher at = POSITION.matcher(engineMessage);
        int shown = at.find()
                ? sql.indexOf(at.group(3), SourcePosition.startOfLine(sql, Integer.parseInt(at.group(2))))
                : -1;
        return shown < 0
                ? OptionalInt.empty()
                : OptionalInt.of(
                        shown + Math.max(0, at.group(4).length() - at.group(1).length()));
    }

    @Override
    public String withoutPosition(String message) {
        return POSITION.matcher(message).replaceFirst("").strip();
    }
}
