package forager.core.sql;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import java.util.List;
import java.util.OptionalInt;

/** The SQL that an engine speaks. Names and values that are written through it stay names and values. */
public interface SqlDialect {
    /** The ways in which dialects differ that a caller may have to act on. */
    enum Trait {
        /** Scripts follow Beeline's rules: {@code #} comments, {@code \;}, commands that take paths, and Hive's settings. */
        BEELINE_SCRIPTS,
        /** Strings are in either kind of quotes, and a backslash escapes. Otherwise quotes and comments are PostgreSQL's. */
        BACKSLASH_STRINGS,
        /** BEGIN opens a transaction, which ends with the run. */
        TRANSACTIONS,
        /** Servers differ on what the date pattern {@code u} means. */
        AMBIGUOUS_WEEKDAY_PATTERN,
        /** A query gives a name in place of the NULL of a text partition column. */
        NAMED_NULL_PARTITIONS,
        /** NaN is not reliably the largest number: a comparison with it depends on how the query is run. */
        UNORDERED_NAN,
        /** A result does not say which types are inside its nested values. */
        UNTYPED_NESTED_RESULTS
    }

    /** Its name in a pack's files, as in {@code -- only: hive}. */
    String packName();

    String title();

    boolean has(Trait trait);

    /** Fails if Forager cannot write queries in it, because a near miss would be silently wrong. */
    default void requireKnown() {}

    String quoteIdentifier(String name);

    default String quoteIdentifier(TableName table) {
        return quoteIdentifier(table.database()) + "." + quoteIdentifier(table.table());
    }

    String quoteLiteral(String text);

    /** A finite number. With an exponent, every engine reads it as a double. */
    static String number(double number) {
        String text = Double.toString(number) + (Double.toString(number).contains("E") ? "" : "E0");
        return text.startsWith("-") ? "(" + text + ")" : text;
    }

    /** The nearest type that holds every value. */
    String typeName(DataType type);

    default String typeOf(Column column) {
        return typeName(column.dataType());
    }

    default String names(List<Column> columns) {
        return columns.stream().map(column -> quoteIdentifier(column.name())).collect(joining(", "));
    }

    /** The columns as Forager stores them in a table of Parquet files. */
    default List<Column> inParquet(List<Column> columns) {
        return columns;
    }

    /** For CREATE TABLE, with its brackets. */
    String declarations(List<Column> columns);

    /** Counts the values that are not NULL. Hive cannot count nested values themselves. */
    default String count(Column column) {
        return (column.kind() == Column.Kind.NESTED ? "count(CASE WHEN %s IS NOT NULL THEN 1 END)" : "count(%s)")
                .formatted(quoteIdentifier(column.name()));
    }

    /** The select list that counts the rows, then each column's values. */
    default String counts(List<Column> columns) {
        return "count(*)" + columns.stream().map(column -> ", " + count(column)).collect(joining());
    }

    /** A row's hash, whose sum changes when a row is edited. */
    String rowHash(List<Column> columns);

    /** A cast that gives NULL where it fails. */
    String tryCast(String value, String type);

    /** The text without any of these characters at its ends. */
    String trim(String text, String characters);

    /** The item of a list at an index from 0. */
    String itemAt(List<String> items, String index);

    /** A query with a row for each of the values in each row: its index from 0 as {@code col}, and itself as {@code val}. */
    String unpivot(List<String> values, String rows);

    /** What follows GROUP BY to count by several sets of these keys at once. */
    String groupingSets(List<String> keys, List<List<String>> sets);

    /** What follows ORDER BY so that every server sorts all the rows. */
    String afterOrderBy();

    /** A table after FROM, read so that its nested values arrive unchanged. It may bring a column of its own. */
    String nestedScan(TableName table);

    /** Asks how a statement would run, without running it. Empty if Forager cannot read this engine's plans. */
    List<PlanStep> plan(SqlRunner session, String statement);

    /** Where in a statement the engine's own error message puts the fault, if it says. */
    OptionalInt faultOffset(String sql, String engineMessage);

    /** The message without that position, which counts from the statement's start. */
    String withoutPosition(String message);
}
