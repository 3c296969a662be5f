package forager.feature.profile;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.BadRequest;
import forager.core.sql.SqlDialect;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.Table;
import forager.feature.pack.Fragments;
import forager.present.chart.ChartSpec;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A count of rows by one thing, with its chart. Each takes one scan. */
public record RowBreakdown(String title, String sql, Result result, ChartSpec chart) {
    private static final int MAX_EDGES = 100;
    private static final int MAX_MONTHS = 1200;
    private static final String NO_VALUE = "no value";

    /** Partitions that hold no rows are listed too. */
    public static RowBreakdown perPartition(Session session, ProfileScope scope) {
        Table table = scope.table();
        List<Column> columns = table.partitionColumns();
        if (columns.isEmpty()) {
            throw new BadRequest(table.name() + " has no partitions.");
        }
        List<Partition> partitions =
                scope.partitions().isEmpty() ? session.catalog().partitions(table) : scope.partitions();
        String names = session.dialect().names(columns);
        return scope.scan(session, rows -> {
            String sql = "SELECT count(*) AS n, " + names + " FROM " + rows + " GROUP BY " + names;
            Map<List<@Nullable Object>, Long> counts = new HashMap<>();
            session.query(sql)
                    .rows()
                    .forEach(row -> counts.put(row.values().subList(1, columns.size() + 1), row.count(0)));
            List<Row> lines = new ArrayList<>();
            for (Partition partition : partitions) {
                // Hive may have both month=1 and month=01, whose rows it counts as one.
                Long count = counts.remove(partition.typedValues());
                lines.add(Row.of(partition.toString(), count == null ? 0 : count));
            }
            counts.forEach((values, count) -> lines.add(Row.of(values.toString(), count)));
            return of("Rows per partition", sql, "partition", lines);
        });
    }

    /** Text counts too, where it starts as 2013-01 does. Months between the first and the last that have no rows count 0. */
    public static RowBreakdown perMonth(Session session, Fragments fragments, ProfileScope scope, String name) {
        Column column = scope.table().column(name);
        if (!column.kind().isTime() && column.kind() != Column.Kind.TEXT) {
            throw new BadRequest(
                    column.name() + " is " + column.type() + ", not a date, a timestamp or a text that holds one.");
        }
        SqlDialect dialect = session.dialect();
        return scope.scan(session, rows -> {
            String sql = fragments
                    .beside(RowBreakdown.class, "months.hql")
                    .render(dialect, Map.of("column", dialect.quoteIdentifier(column.name()), "rows", rows));
            SortedMap<String, Long> counts = new TreeMap<>();
            session.query(sql)
                    .rows()
                    .forEach(row -> counts.put(row.get(0) == null ? NO_VALUE : row.text(0), row.count(1)));
            List<YearMonth> months = counts.keySet().stream()
                    .filter(month -> month.contains("-"))
                    .map(YearMonth::parse)
                    .toList();
            if (!months.isEmpty() && months.get(0).plusMonths(MAX_MONTHS).isAfter(months.get(months.size() - 1))) {
                Stream.iterate(
                                months.get(0),
                                month -> month.isBefore(months.get(months.size() - 1)),
                                month -> month.plusMonths(1))
                        .forEach(month -> counts.putIfAbsent(month.toString(), 0L));
            }
            return of(
                    "Rows per month of " + column.name(),
                    sql,
                    "month",
                    counts.entrySet().stream()
                            .map(count -> Row.of(count.getKey(), count.getValue()))
                            .toList());
        });
    }

    /** Reads edges such as {@code 0, 5, 10}. */
    public static List<BigDecimal> parseEdges(String typed) {
        List<BigDecimal> edges = new ArrayList<>();
        for (String edge : typed.strip().split("\\s*,\\s*|\\s+", -1)) {
            if (!edge.matches("[+-]?(\\d{1,19}(\\.\\d{0,18})?|\\.\\d{1,18})")) {
                throw new BadRequest("Give the edges as numbers with commas between them, such as 0, 5, 10.5. \"" + edge
                        + "\" is not one.");
            }
            BigDecimal value = new BigDecimal(edge);
            if (edges.size() == MAX_EDGES || (!edges.isEmpty() && value.compareTo(edges.get(edges.size() - 1)) <= 0)) {
                throw new BadRequest("Give at most " + MAX_EDGES + " edges, each larger than the one before.");
            }
            edges.add(value);
        }
        return edges;
    }

    /** As with the taxi's tip classes, a value on an edge belongs to the class below it. */
    public static RowBreakdown classes(
            Session session, Fragments fragments, ProfileScope scope, String name, List<BigDecimal> edges) {
        Column column = scope.table().column(name);
        if (!column.kind().isNumber()) {
            throw new BadRequest(column.name() + " is " + column.type() + ", not a number.");
        }
        SqlDialect dialect = session.dialect();
        String value = dialect.quoteIdentifier(column.name());
        boolean floating = column.kind().isFloating();
        StringBuilder cases = new StringBuilder("CASE WHEN " + value + " IS NULL"
                + (floating ? " OR " + fragments.call("is_nan", dialect, value) : "") + " THEN -1");
        List<String> names = new ArrayList<>();
        for (BigDecimal edge : edges) {
            // A float holds 0.1 as a little more, and so must the edge.
            String bound =
                    floating ? "cast(" + edge.toPlainString() + " AS " + column.type() + ")" : edge.toPlainString();
            cases.append(" WHEN %s <= %s THEN %d".formatted(value, bound, names.size()));
            names.add((names.isEmpty()
                            ? "up to "
                            : "over " + edges.get(names.size() - 1).toPlainString() + " to ")
                    + edge.toPlainString());
        }
        cases.append(" ELSE ").append(names.size()).append(" END");
        names.add("over " + edges.get(edges.size() - 1).toPlainString());
        return scope.scan(session, rows -> {
            String sql = "SELECT class_number, count(*) AS n FROM (SELECT " + cases + " AS class_number FROM " + rows
                    + ") classed GROUP BY class_number";
            Map<Long, Long> counts = session.query(sql).rows().stream()
                    .collect(Collectors.toMap(row -> row.count(0), row -> row.count(1)));
            List<Row> lines = new ArrayList<>();
            names.forEach(each -> lines.add(Row.of(each, counts.getOrDefault((long) lines.size(), 0L))));
            Optional.ofNullable(counts.get(-1L)).ifPresent(count -> lines.add(Row.of(NO_VALUE, count)));
            return of("Classes of " + column.name(), sql, "class", lines);
        });
    }

    private static RowBreakdown of(String title, String sql, String key, List<Row> lines) {
        return new RowBreakdown(
                title, sql, Result.of(key + " string, rows bigint", lines), ChartSpec.parse("bar y=rows x=" + key));
    }
}
