package forager.feature.transform;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.BadRequest;
import forager.core.sql.Script;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.engine.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The rows that a script is fed.
 *
 * @param table empty for a query
 */
record TransformInput(Optional<Table> table, String query, List<Column> columns) {
    /** Reads no rows. */
    static TransformInput of(Session session, Transform transform) {
        if (transform.source().matches("[^\\s(]+")) {
            Table table = session.catalog().get(TableName.parse(transform.source()));
            return new TransformInput(Optional.of(table), "", chosen(table.allColumns(), transform));
        }
        List<Script.Statement> statements = Script.split(transform.source(), session.dialect());
        if (statements.size() != 1
                || SqlStatement.of(statements.get(0).sql(), session.dialect()).kind() != StatementKind.READ) {
            throw new BadRequest(
                    "A script's rows come from a table, or from one query that only reads and has no variables.");
        }
        String query = statements.get(0).sql();
        List<Column> all =
                session.query("SELECT * FROM " + nested(query) + " LIMIT 0").columns();
        return new TransformInput(Optional.empty(), query, chosen(all, transform));
    }

    private static List<Column> chosen(List<Column> all, Transform transform) {
        List<Column> chosen = new ArrayList<>();
        for (String name : transform.inputs()) {
            chosen.add(Column.find(all, name)
                    .orElseThrow(() -> new BadRequest(
                            "There is no input column " + name + ". There are: " + Column.listed(all) + ".")));
        }
        return chosen.isEmpty() ? all : chosen;
    }

    private static String nested(String query) {
        return "(\n" + query + "\n) forager_input";
    }

    /** @param action is given what goes after FROM */
    <T> T over(SqlDialect dialect, Function<String, T> action) {
        return table.isPresent() ? table.get().scan().over(dialect, action) : action.apply(nested(query));
    }

    String value(Column column, SqlDialect dialect) {
        return table.map(each -> each.value(column, dialect)).orElse(dialect.quoteIdentifier(column.name()));
    }

    /** The same column may be fed twice, so they are numbered. */
    String select(SqlDialect dialect, String rows) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> value(columns.get(i), dialect) + " AS c" + i)
                .collect(joining(", ", "SELECT ", " FROM " + rows));
    }

    /** With the columns' whole types. */
    Result first(Session session, int limit) {
        SqlDialect dialect = session.dialect();
        if (table.isPresent()) {
            List<Column> all = table.get().allColumns();
            List<Row> rows = table.get().firstRows(session, Optional.empty(), limit).rows().stream()
                    .map(row -> Row.of(
                            columns.stream().map(all::indexOf).map(row::get).toArray()))
                    .toList();
            return new Result(columns, rows, false);
        }
        String first = select(dialect, nested(query)) + " LIMIT " + limit;
        if (!dialect.has(SqlDialect.Trait.UNTYPED_NESTED_RESULTS) || !Table.Scan.hasNested(columns)) {
            return session.query(first);
        }
        // Only a table says what is inside its nested values.
        return session.writer()
                .withTemporaryTable(database(session), first, held -> held.firstRows(session, Optional.empty(), limit));
    }

    String database(Session session) {
        return session.writer()
                .workingDatabase(
                        table.map(each -> each.name().database()).orElseGet(session.catalog()::currentDatabase));
    }
}
