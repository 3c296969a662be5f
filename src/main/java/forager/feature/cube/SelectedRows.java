package forager.feature.cube;

import static java.util.stream.Collectors.joining;

import forager.core.data.Result;
import forager.core.data.RowSink;
import forager.core.data.RowSource;
import forager.core.filter.Filter;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.engine.Session;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows behind a selection, which are read from the warehouse. */
public record SelectedRows(Cubes cubes, Survey survey, Filter selection) {
    private String condition(SqlDialect dialect) {
        Filter all = survey.where().and(selection);
        return all.equals(Filter.all())
                ? ""
                : survey.sql(dialect, cubes.fragments()).condition(all);
    }

    /** For the editor. */
    public String sql(int limit) {
        return script(rows -> "SELECT *\nFROM " + rows + "\nLIMIT " + limit + ";\n");
    }

    /** For the editor: the plain query that gives what a cube answers. */
    public String sql(List<Dimension> by, List<Measure> measures) {
        RowSql sql = survey.sql(cubes.warehouse().dialect(), cubes.fragments());
        List<String> keys = by.stream().map(dimension -> dimension.key(sql)).toList();
        Stream<String> named = IntStream.range(0, by.size())
                .mapToObj(i -> keys.get(i) + " AS "
                        + sql.dialect().quoteIdentifier(by.get(i).alias()));
        Stream<String> figures = measures.stream()
                .map(measure -> measure.plainSql(sql) + " AS "
                        + sql.dialect()
                                .quoteIdentifier(
                                        measure.title().toLowerCase(Locale.ROOT).replaceAll("\\W+", "_")));
        return script(rows -> Stream.concat(named, figures).collect(joining(",\n  ", "SELECT ", "\nFROM ")) + rows
                + (by.isEmpty() ? "" : "\nGROUP BY " + String.join(", ", keys)) + ";\n");
    }

    private String script(UnaryOperator<String> select) {
        SqlDialect dialect = cubes.warehouse().dialect();
        String query = survey.statement(dialect, survey.chosen(), condition(dialect), select);
        return survey.table().isPresent()
                ? query
                : "USE " + dialect.quoteIdentifier(survey.subject().database()) + ";\n" + query;
    }

    /** Asks for one row more than the limit, to learn whether there are more. */
    public Result first(int limit, Progress progress) {
        Result.Collector rows = new Result.Collector(limit);
        send("", " LIMIT " + (limit + 1), rows, progress);
        return rows.result();
    }

    /** @param share each row's chance, from above 0 to 1. */
    public RowSource drawn(double share, Progress progress) {
        return sink -> send(
                share >= 1
                        ? ""
                        : cubes.fragments().call("chance", cubes.warehouse().dialect()) + " < "
                                + SqlDialect.number(share),
                "",
                sink,
                progress);
    }

    private void send(String draw, String ending, RowSink sink, Progress progress) {
        try (Session session = cubes.warehouse().open(progress)) {
            SqlDialect dialect = session.dialect();
            RowSql sql = survey.sql(dialect, cubes.fragments());
            String condition = Stream.of(condition(dialect), draw)
                    .filter(each -> !each.isEmpty())
                    .collect(joining(" AND "));
            String select = survey.columns().stream()
                    .map(column -> sql.names().apply(column) + " AS " + dialect.quoteIdentifier(column.name()))
                    .collect(joining(", ", "SELECT ", " FROM "));
            if (survey.table().isPresent()) {
                survey.table().get().scan().over(dialect, survey.chosen(), condition, rows -> {
                    session.run(select + rows + ending, survey.columns(), sink);
                    return true;
                });
            } else {
                survey.read(session, List.of(), condition, rows -> select + rows + ending, query -> {
                    session.run(query, sink);
                    return true;
                });
            }
        }
    }
}
