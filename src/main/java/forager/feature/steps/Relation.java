package forager.feature.steps;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.core.job.Spelling;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.feature.pack.Fragments;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows after some steps, as SQL for one warehouse.
 *
 * @param tables gives a table to join, or fails in words for the user
 * @param parts the queries so far; each reads the one before it
 * @param from what the next reads
 * @param order the sort so far. A column of it that has been dropped is still carried along, unseen.
 */
public record Relation(
        SqlDialect dialect,
        Fragments fragments,
        Function<TableName, Source> tables,
        List<String> parts,
        String from,
        List<Column> columns,
        List<Order> order) {
    /** @param rows what goes after FROM */
    public record Source(String rows, List<Column> columns) {}

    record Order(String column, boolean descending) {}

    /** An expression, and its type as Hive spells it. */
    record Value(String sql, String type) {}

    static String newName(String typed) {
        return TableName.plainName("column", typed.strip());
    }

    public Column column(String name) {
        return find(columns, name, "at this step");
    }

    /** Of a table to join. */
    public List<Column> columnsOf(TableName table) {
        return tables.apply(table).columns();
    }

    static Column find(List<Column> among, String name, String where) {
        return Column.find(among, name)
                .orElseThrow(() -> new Failure(
                        name.isEmpty()
                                ? "Choose a column."
                                : "There is no column " + name + " " + where + "."
                                        + Spelling.nearest(
                                                        name,
                                                        among.stream()
                                                                .map(Column::name)
                                                                .toList())
                                                .map(near -> " Did you mean " + near + "?")
                                                .orElse("")));
    }

    /** The names of the columns, and of the unseen ones that the sort needs. */
    List<String> carried() {
        return Stream.concat(columns.stream().map(Column::name), order.stream().map(Order::column))
                .distinct()
                .toList();
    }

    /** Fails unless a new column can have this name. */
    public void requireFree(String typed) {
        if (typed.isBlank()) {
            throw new Failure("Give the new column a name.");
        }
        if (carried().stream().anyMatch(newName(typed)::equalsIgnoreCase)) {
            throw new Failure("There is already a column " + typed.strip() + ", or the rows are still sorted by one.");
        }
    }

    List<Column> some(List<String> names) {
        if (names.isEmpty()) {
            throw new Failure("Choose at least one column.");
        }
        return names.stream().map(this::column).distinct().toList();
    }

    Relation then(List<String> select, String clauses, List<Column> nextColumns, List<Order> nextOrder) {
        String query = "SELECT " + String.join(", ", select) + "\n  FROM " + from + clauses;
        List<String> all = Stream.concat(parts.stream(), Stream.of(query)).toList();
        return new Relation(dialect, fragments, tables, all, "step" + all.size(), nextColumns, nextOrder);
    }

    Relation keeping(List<Column> kept) {
        if (kept.isEmpty()) {
            throw new Failure("No column would be left.");
        }
        Stream<String> names =
                Stream.concat(kept.stream().map(Column::name), order.stream().map(Order::column));
        return then(names.distinct().map(dialect::quoteIdentifier).toList(), "", kept, order);
    }

    Relation where(String condition) {
        return then(List.of("*"), "\n  WHERE " + condition, columns, order);
    }

    Relation adding(String name, Value value) {
        requireFree(name);
        List<Column> all = new ArrayList<>(columns);
        all.add(new Column(name, value.type()));
        return then(List.of("*", value.sql() + " AS " + dialect.quoteIdentifier(name)), "", all, order);
    }

    /** The groups come in the order of their keys. */
    Relation grouped(List<Column> keys, Map<String, Value> values) {
        keys.forEach(Relation::requirePlain);
        List<String> select = new ArrayList<>(
                keys.stream().map(key -> dialect.quoteIdentifier(key.name())).toList());
        List<Column> named = new ArrayList<>(keys);
        values.forEach((name, value) -> named.add(new Column(name, value.type())));
        List<Column> all = Column.withDistinctNames(named);
        values.values()
                .forEach(value -> select.add(value.sql() + " AS "
                        + dialect.quoteIdentifier(all.get(select.size()).name())));
        return then(
                select,
                keys.isEmpty() ? "" : "\n  GROUP BY " + dialect.names(keys),
                all,
                keys.stream().map(key -> new Order(key.name(), false)).toList());
    }

    Relation sorted(Column column, boolean descending) {
        requirePlain(column);
        List<Order> next = new ArrayList<>(order);
        next.removeIf(each -> each.column().equals(column.name()));
        next.add(0, new Order(column.name(), descending));
        return new Relation(dialect, fragments, tables, parts, from, columns, next);
    }

    static void requirePlain(Column column) {
        if (column.kind() == Column.Kind.NESTED || column.kind() == Column.Kind.BINARY) {
            throw new Failure(column.name() + " is nested or binary, so its values cannot be compared.");
        }
    }

    /** What goes before a query that reads {@link #from}. */
    String with() {
        return IntStream.range(0, parts.size())
                .mapToObj(i -> "step" + (i + 1) + " AS (\n  " + parts.get(i) + "\n)")
                .collect(joining(", ", "WITH ", ""));
    }

    /** Without the sort, which a table does not keep. */
    public String unsorted() {
        return with() + "\nSELECT " + dialect.names(columns) + "\nFROM " + from;
    }

    public String query() {

        String keys = order.stream()
                .map(by -> dialect.quoteIdentifier(by.column()) + (by.descending() ? " DESC" : "") + " NULLS LAST")
                .collect(joining(", "));
        return unsorted() + (order.isEmpty() ? "" : "\nORDER BY " + keys + dialect.afterOrderBy());
    }
}
