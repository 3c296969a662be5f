package forager.feature.cube;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.filter.Filter;
import forager.core.sql.SqlRunner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Answers a question from one layer. */
record QuestionQuery(
        Question question, CubeShape shape, CubeLayer layer, Predicate<Column> isFinite, DerivedColumns derived) {
    /** What is no number ranks last. */
    private static final Comparator<Question.Cell> LARGEST_FIRST = Comparator.comparingDouble(
            cell -> Double.isNaN(cell.amounts().get(0).number())
                    ? Double.POSITIVE_INFINITY
                    : -cell.amounts().get(0).number());

    List<Question.Cell> run(SqlRunner db) {
        List<String> groups = new ArrayList<>(
                IntStream.range(0, question.by().size()).mapToObj(i -> "g" + i).toList());
        if (!question.apart().isEmpty()) {
            groups.add("apart");
        }
        List<String> select = new ArrayList<>(groups);
        select.add(
                !question.marked().equals(Filter.all()) && layer.has(question.marked())
                        ? "bool_or(" + layer.condition(question.marked()) + ")"
                        : "false");
        List<Function<Row, Amount>> readers = new ArrayList<>();
        for (Measure measure : question.measures()) {
            readers.add(measure.isQuantile() ? quantile(measure, groups, db) : selected(measure, select));
        }
        // A column that is always there makes it a query of groups.
        select.add("count(*)");
        boolean limited = question.limit() > 0 && !question.measures().get(0).isQuantile();
        String first = "try_cast(" + select.get(groups.size() + 1) + " AS DOUBLE)";
        String order = groups.isEmpty()
                ? ""
                : " GROUP BY " + String.join(", ", groups) + " ORDER BY "
                        + (limited ? "nullif(" + first + ", 'NaN'::DOUBLE) DESC NULLS LAST, " : "")
                        + String.join(", ", groups) + (limited ? " LIMIT " + question.limit() : "");
        int keys = question.by().size();
        Stream<Question.Cell> cells =
                db.query("SELECT " + String.join(", ", select) + " FROM " + rows() + order).rows().stream()
                        .map(row -> new Question.Cell(
                                slice(row, 0, keys),
                                groups.size() > keys ? (int) row.count(keys) : -1,
                                Objects.equals(row.get(groups.size()), true),
                                readers.stream()
                                        .map(reader -> reader.apply(row))
                                        .toList()));
        return (question.limit() > 0 ? cells.sorted(LARGEST_FIRST).limit(question.limit()) : cells).toList();
    }

    long countCells(SqlRunner db) {
        return db.count(IntStream.range(0, question.by().size())
                .mapToObj(i -> ", g" + i)
                .collect(joining("", "(SELECT DISTINCT 1", " FROM " + rows() + ")")));
    }

    private Function<Row, Amount> selected(Measure measure, List<String> select) {
        MeasureSql sql = MeasureSql.of(measure, shape, layer, isFinite);
        int from = select.size();
        select.addAll(sql.select());
        return row -> sql.read().apply(slice(row, from, from + sql.select().size()));
    }

    private Function<Row, Amount> quantile(Measure measure, List<String> groups, SqlRunner db) {
        QuantileSql sql = new QuantileSql(measure, layer);
        Map<List<?>, Row> byGroup = new HashMap<>();
        db.query(sql.query(groups, rows()))
                .rows()
                .forEach(row -> byGroup.put(
                        identity(row, groups.size()),
                        slice(row, groups.size(), row.values().size())));
        return row -> sql.read(Optional.ofNullable(byGroup.get(identity(row, groups.size()))));
    }

    /** A group of zeros may come back as either 0.0 or -0.0. */
    private static List<?> identity(Row row, int groups) {
        return IntStream.range(0, groups)
                .mapToObj(i -> row.position(i) == 0 ? Optional.of(0) : Optional.ofNullable(row.get(i)))
                .toList();
    }

    private static Row slice(Row row, int from, int to) {
        return new Row(row.values().subList(from, to));
    }

    private String rows() {
        List<Filter> apart = question.apart();
        String which = IntStream.range(0, apart.size())
                .mapToObj(i -> "WHEN " + layer.condition(apart.get(i)) + " THEN " + i)
                .collect(joining(" ", "CASE ", " ELSE -1 END"));
        StringBuilder select = new StringBuilder("(SELECT *");
        for (int i = 0; i < question.by().size(); i++) {
            String key = layer.keyFor(question.by().get(i)).orElseThrow();
            select.append(", "
                    + derived.of(
                            layer,
                            apart.isEmpty() ? key : "CASE WHEN " + which + " < 0 THEN " + key + " END",
                            question.by().get(i).keyType())
                    + " AS g" + i);
        }
        return select + (apart.isEmpty() ? "" : ", " + derived.of(layer, which, "tinyint") + " AS apart") + " FROM "
                + layer.table() + " WHERE " + layer.condition(question.filter()) + ")";
    }
}
