package forager.feature.steps;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlRunner;
import forager.files.RawColumn;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a join. Making one fails, in words for the user, if the join does not fit the rows. */
final class JoinSql {
    private static final Set<Column.Kind> EXACT_NUMBERS = EnumSet.of(Column.Kind.INTEGER, Column.Kind.DECIMAL);

    private final Step.Join join;
    private final Relation rows;
    private final Relation.Source other;
    private final SqlDialect dialect;

    /** The other table's keys, as key0 and so on. */
    private final List<String> otherKeys = new ArrayList<>();

    private final List<String> conditions = new ArrayList<>();

    JoinSql(Step.Join join, Relation rows) {
        this.join = join;
        this.rows = rows;
        this.other = rows.tables().apply(join.table());
        this.dialect = rows.dialect();
        if (join.keys().isEmpty()) {
            throw new Failure("Choose the columns that must match.");
        }
        join.keys().forEach(this::addKey);
    }

    private Column otherColumn(String name) {
        return Relation.find(other.columns(), name, "in " + join.table());
    }

    private void addKey(JoinKey key) {
        Column own = rows.column(key.column());
        Column theirs = otherColumn(key.otherColumn());
        Relation.requirePlain(own);
        Relation.requirePlain(theirs);
        if (own.kind() != theirs.kind()
                && !(EXACT_NUMBERS.contains(own.kind()) && EXACT_NUMBERS.contains(theirs.kind()))) {
            throw new Failure(
                    "%s is %s, but %s in %s is %s, so they cannot be matched. Choose columns of one type, or first add a computed column."
                            .formatted(own.name(), typeOf(own), theirs.name(), join.table(), typeOf(theirs)));
        }
        // Text stands for many types, such as char(3) and uuid, which the warehouses compare in their own ways.
        String plain = own.kind() == Column.Kind.TEXT && !own.type().equalsIgnoreCase(theirs.type())
                ? "cast(%s AS string)"
                : "%s";
        conditions.add(plain.formatted(qualified(own.name())) + " = joined.key" + otherKeys.size());
        otherKeys.add(plain.formatted(dialect.quoteIdentifier(theirs.name())));
    }

    private static String typeOf(Column column) {
        return column.type().toLowerCase(Locale.ROOT);
    }

    private String qualified(String name) {
        return rows.from() + "." + dialect.quoteIdentifier(name);
    }

    private String keysAndThen(Stream<String> more) {
        return Stream.concat(IntStream.range(0, otherKeys.size()).mapToObj(i -> otherKeys.get(i) + " AS key" + i), more)
                .collect(joining(", ", "SELECT ", " FROM " + other.rows()));
    }

    private String on(String query) {
        return " JOIN (" + query + ") joined\n    ON " + String.join(" AND ", conditions);
    }

    private String rowsForEachKey() {
        return keysAndThen(Stream.of("count(*) AS copies")) + " GROUP BY " + String.join(", ", otherKeys);
    }

    /** The other table's columns, by their names there and their names afterwards. */
    Map<Column, String> added() {
        List<Column> brought = join.kind() == JoinKind.UNMATCHED
                ? List.of()
                : join.columns().isEmpty()
                        ? other.columns().stream()
                                .filter(column -> join.keys().stream()
                                        .noneMatch(key -> key.otherColumn().equalsIgnoreCase(column.name())))
                                .toList()
                        : join.columns().stream()
                                .map(this::otherColumn)
                                .distinct()
                                .toList();
        List<Column> names = new ArrayList<>(
                rows.carried().stream().map(name -> new Column(name, "")).toList());
        List<Column> taken = List.copyOf(names);
        for (Column column : brought) {
            names.add(
                    Column.find(taken, column.name()).isEmpty()
                            ? column
                            : new Column(RawColumn.nameOf(join.table().table() + " " + column.name()), ""));
        }
        List<Column> distinct = Column.withDistinctNames(names);
        Map<Column, String> added = new LinkedHashMap<>();
        brought.forEach(column ->
                added.put(column, distinct.get(taken.size() + added.size()).name()));
        return added;
    }

    Relation outcome() {
        List<String> select =
                new ArrayList<>(rows.carried().stream().map(this::qualified).toList());
        if (join.kind() == JoinKind.UNMATCHED) {
            // Hive 4 turns IS NULL here into an anti join, which loses the rows whose own key is NULL.
            return rows.then(
                    select,
                    "\n  LEFT" + on(rowsForEachKey()) + "\n  WHERE coalesce(joined.copies, 0) = 0",
                    rows.columns(),
                    rows.order());
        }
        List<Column> columns = new ArrayList<>(rows.columns());
        List<String> values = new ArrayList<>();
        added().forEach((column, name) -> {
            select.add("joined.value" + values.size() + " AS " + dialect.quoteIdentifier(name));
            values.add(dialect.quoteIdentifier(column.name()) + " AS value" + values.size());
            columns.add(new Column(name, column.type()));
        });
        return rows.then(select, "\n  " + join.kind() + on(keysAndThen(values.stream())), columns, rows.order());
    }

    /** Asks how many rows match more than once. Empty if none does. */
    Optional<String> multiplied(SqlRunner session) {
        if (join.kind() == JoinKind.UNMATCHED) {
            return Optional.empty();
        }
        Row counts = session.row(rows.with() + "\nSELECT count(*), sum(joined.copies - 1) FROM " + rows.from()
                + on(rowsForEachKey() + " HAVING count(*) > 1"));
        return counts.count(0) == 0
                ? Optional.empty()
                : Optional.of(Quantities.count(counts.count(0), "row") + " matched more than one row of " + join.table()
                        + ", which added " + Quantities.count(counts.count(1), "row")
                        + ". Later sums and counts include the repeats.");
    }
}
