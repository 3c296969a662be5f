package forager.feature.sample;

import forager.core.data.Column;
import forager.core.data.NestedJson;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.engine.Session;
import forager.engine.Table;
import forager.feature.pack.Fragments;
import forager.feature.pack.Template;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * How many rows a table has with each value of one column.
 *
 * @param expression the value as text; a constant where the whole table is one class
 * @param names in order, with NULL last
 */
record ClassCounts(String expression, List<Optional<String>> names, List<Long> sizes) {
    private static final int MOST = 200;

    static ClassCounts count(Session session, Fragments fragments, Table table, Optional<Column> column) {
        SqlDialect dialect = session.dialect();
        if (column.isPresent() && column.get().kind() == Column.Kind.NESTED) {
            throw new BadRequest("The values of " + column.get().name() + " cannot be classes: it is "
                    + column.get().type() + ".");
        }
        String expression = column.map(each -> fragments.text(each, dialect)).orElse("''");
        String count = new Template("@count_rows()", fragments).render(dialect, Map.of());
        UnaryOperator<String> query =
                rows -> "SELECT class_name, %s FROM (SELECT %s AS class_name FROM %s) classed GROUP BY class_name"
                        .formatted(count, expression, table.withNulls(rows, dialect));
        Result counted = table.scan().over(dialect, rows -> session.query(query.apply(rows), MOST));
        if (counted.cutOff()) {
            throw new Failure(column.orElseThrow().name() + " has more than " + MOST
                    + " different values. Choose a column with fewer as the classes.");
        }
        boolean numeric = column.filter(each -> each.kind().isNumber()).isPresent();
        List<Row> ordered = counted.rows().stream()
                .filter(row -> row.count(1) > 0)
                .sorted(Comparator.comparing((Row row) -> row.get(0) == null)
                        .thenComparingDouble(row ->
                                numeric && NestedJson.isLiteral(row.text(0)) ? Double.parseDouble(row.text(0)) : 0)
                        .thenComparing(row -> row.text(0)))
                .toList();
        return new ClassCounts(
                expression,
                ordered.stream()
                        .map(row -> Optional.ofNullable((String) row.get(0)))
                        .toList(),
                ordered.stream().map(row -> row.count(1)).toList());
    }

    /** For rows that were counted on this computer. */
    static ClassCounts of(Map<Optional<String>, Long> sizes) {
        return new ClassCounts("", List.copyOf(sizes.keySet()), List.copyOf(sizes.values()));
    }

    /** An expression that gives each row its class's value. */
    String choose(List<String> values, SqlDialect dialect) {
        StringBuilder cases = new StringBuilder("CASE");
        for (int i = 0; i < names.size(); i++) {
            String test =
                    names.get(i).map(name -> " = " + dialect.quoteLiteral(name)).orElse(" IS NULL");
            cases.append(" WHEN " + expression + test + " THEN " + values.get(i));
        }
        return values.size() == 1 ? values.get(0) : cases + " END";
    }

    /** Each class's rows and share, here and in a sample. */
    Result comparedWith(ClassCounts sample) {
        List<Row> lines = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            int at = sample.names.indexOf(names.get(i));
            long drawn = at < 0 ? 0 : sample.sizes.get(at);
            lines.add(Row.of(
                    names.get(i).orElse(null), sizes.get(i), drawn, percent(sizes.get(i)), sample.percent(drawn)));
        }
        return Result.of(
                "class string, table_rows bigint, sample_rows bigint, table_percent double, sample_percent double",
                lines);
    }

    private double percent(long rows) {
        return Math.round(1e6
                        * rows
                        / Math.max(1, sizes.stream().mapToLong(Long::longValue).sum()))
                / 1e4;
    }
}
