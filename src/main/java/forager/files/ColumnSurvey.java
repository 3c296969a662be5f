package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a column of text holds. Values that differ only in their digits have one shape, so a few examples speak for every row.
 *
 * @param whole false if the column is plainly words, and the shapes are only those of its first rows
 * @param missingWords those of the words for no value that it has
 */
record ColumnSurvey(RawColumn column, List<Shape> shapes, boolean whole, boolean padded, List<String> missingWords) {
    private static final int MOST_SHAPES = 500;
    private static final int FIRST_ROWS = 2000;

    static final String SPACES = " \t\u00a0";

    /** @param rows how common it is among the first rows, or if it comes later, among all */
    record Shape(String example, long rows) {}

    /** Most values have a shape that the first rows show, so the scan of all rows has to group only the few that do not. */
    static List<ColumnSurvey> of(RawRows staging, List<RawColumn> columns, List<String> words) {
        List<ColumnSurvey> surveys = new ArrayList<>();
        boolean small = columns.isEmpty() || staging.count("true") <= FIRST_ROWS;
        for (int from = 0; from < columns.size(); from += RawRows.COLUMNS_AT_ONCE) {
            staging.progress.part("", from, Math.min(RawRows.COLUMNS_AT_ONCE, columns.size() - from), columns.size());
            List<RawColumn> some = columns.subList(from, Math.min(columns.size(), from + RawRows.COLUMNS_AT_ONCE));
            List<List<Shape>> shapes =
                    shapes(staging, some.stream().map(ColumnSurvey::raw).toList(), " LIMIT " + FIRST_ROWS, words);
            List<ColumnSurvey> first = IntStream.range(0, some.size())
                    .mapToObj(i -> of(some.get(i), shapes.get(i), true, words))
                    .toList();
            if (small) {
                surveys.addAll(first);
                continue;
            }
            List<List<Shape>> later = shapes(
                    staging,
                    IntStream.range(0, some.size())
                            .mapToObj(i -> first.get(i).unseen(shapes.get(i), words))
                            .toList(),
                    "",
                    words);
            for (int i = 0; i < some.size(); i++) {
                surveys.add(of(
                        some.get(i),
                        Stream.concat(shapes.get(i).stream(), later.get(i).stream())
                                .toList(),
                        !first.get(i).isWordy(),
                        words));
            }
        }
        return surveys;
    }

    private static ColumnSurvey of(RawColumn column, List<Shape> written, boolean whole, List<String> words) {
        List<Shape> shapes = written.stream()
                .map(shape -> new Shape(
                        shape.example().replaceAll("^[" + SPACES + "]+|[" + SPACES + "]+$", ""), shape.rows()))
                .toList();
        boolean complete = whole && shapes.size() <= MOST_SHAPES;
        return new ColumnSurvey(
                column,
                shapes.stream()
                        .filter(shape -> !shape.example().isEmpty() && !words.contains(shape.example()))
                        .toList(),
                complete,
                !complete || !shapes.equals(written),
                shapes.stream()
                        .map(Shape::example)
                        .filter(words::contains)
                        .distinct()
                        .sorted()
                        .toList());
    }

    private static String raw(RawColumn column) {
        return column.sql() + "::VARCHAR";
    }

    private boolean isWordy() {
        return !shapes.isEmpty()
                && share(text ->
                                NumberColumns.isNumber(text) || TimeColumns.isTime(text) || TypeConverter.isTruth(text))
                        < 0.5;
    }

    /** The column's values that could tell something new. Among words, only those for no value can. */
    private String unseen(List<Shape> seen, List<String> words) {
        String text = raw(column);
        if (isWordy()) {
            return "CASE WHEN strlen(%1$s) < 16 AND regexp_full_match(%1$s, %2$s) THEN %1$s END"
                    .formatted(
                            text,
                            DUCKDB.quoteLiteral(words.stream()
                                    .map(Pattern::quote)
                                    .collect(joining("|", "[" + SPACES + "]*(", ")[" + SPACES + "]*"))));
        }
        String known = seen.stream()
                .limit(40)
                .filter(shape -> !words.contains(shape.example().strip())
                        || !shape.example().matches(".*\\d.*"))
                .map(shape -> pattern(shape.example()))
                .collect(joining("|"));
        return "CASE WHEN NOT regexp_full_match(%1$s, %2$s) THEN %1$s END".formatted(text, DUCKDB.quoteLiteral(known));
    }

    private static String pattern(String example) {
        StringBuilder pattern = new StringBuilder();
        boolean first = true;
        for (int c : example.codePoints().toArray()) {
            boolean digit = c >= '0' && c <= '9';
            pattern.append(!digit ? "\\x{%x}".formatted(c) : !first ? "\\d" : c == '0' ? "0" : "[1-9]");
            first &= !digit;
        }
        return pattern.toString();
    }

    /** For each expression. A zero in front makes a shape of its own, and so does each word for no value. */
    private static List<List<Shape>> shapes(RawRows staging, List<String> texts, String limit, List<String> words) {
        List<List<Shape>> shapes =
                texts.stream().<List<Shape>>map(text -> new ArrayList<>()).toList();
        String names = IntStream.range(0, texts.size()).mapToObj(i -> "t" + i).collect(joining(", "));
        String query = """
                SELECT i, max(text), sum(n)::BIGINT AS rows FROM (
                  SELECT i, left(text, 60) AS text, count(*) AS n FROM (
                    SELECT unnest(range(%d)) AS i, unnest([%2$s]) AS text FROM (SELECT %3$s FROM %4$s%5$s) texts(%2$s) WHERE coalesce(%2$s) IS NOT NULL)
                  WHERE text IS NOT NULL GROUP BY i, text)
                GROUP BY i, CASE WHEN list_contains(%6$s, trim(text)) THEN ' ' || text ELSE translate(text, '012345678０１２３４５６７８', '999999999９９９９９９９９９') END, regexp_matches(text, '^\\D*0')
                QUALIFY row_number() OVER (PARTITION BY i ORDER BY rows DESC, max(text)) <= %7$d ORDER BY rows DESC, 2""".formatted(
                        texts.size(),
                        names,
                        String.join(", ", texts),
                        staging.rows(),
                        limit,
                        Stream.concat(Stream.of(""), words.stream())
                                .map(DUCKDB::quoteLiteral)
                                .collect(joining(", ", "[", "]")),
                        MOST_SHAPES + 1);
        staging.engine
                .query(query)
                .rows()
                .forEach(row -> shapes.get((int) row.count(0)).add(new Shape(row.text(1), row.count(2))));
        return shapes;
    }

    static String trimmed(String text) {
        return "trim(" + text + ", '" + SPACES + "')";
    }

    /** The value without spaces around it; NULL if there is none. */
    String value() {
        return TypeConverter.text(
                raw(column),
                padded,
                Stream.concat(Stream.of(""), missingWords.stream()).toList());
    }

    /** A word that is a number hides among the shapes, so the survey may not have found it. */
    ColumnSurvey withMissing(List<String> words) {
        return new ColumnSurvey(
                column,
                shapes,
                whole,
                padded,
                Stream.concat(missingWords.stream(), words.stream()).distinct().toList());
    }

    boolean all(Predicate<String> test) {
        return whole && !shapes.isEmpty() && shapes.stream().map(Shape::example).allMatch(test);
    }

    boolean any(Predicate<String> test) {
        return example(test).isPresent();
    }

    Optional<String> example(Predicate<String> test) {
        return shapes.stream().map(Shape::example).filter(test).findFirst();
    }

    /** About the share of the values that pass. */
    double share(Predicate<String> test) {
        return (double) shapes.stream()
                        .filter(shape -> test.test(shape.example()))
                        .mapToLong(Shape::rows)
                        .sum()
                / Math.max(1, shapes.stream().mapToLong(Shape::rows).sum());
    }
}
