package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Row;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a column of text holds. Values that differ only in their digits have one shape, so a few examples cover every row.
 *
 * @param whole false if the column is plainly words, and the shapes are only those of its first rows
 * @param padded whether a value may have spaces around it
 * @param missingWords the words for a missing value, such as NA, that occur in it
 */
record ColumnSurvey(RawColumn column, List<Shape> shapes, boolean whole, boolean padded, List<String> missingWords) {
    private static final int MAX_SHAPES = 500;
    private static final int FIRST_ROWS = 2000;

    static final String SPACES = " \t\u00a0";

    /** @param rows how common it is among the first rows, or if it comes later, among all */
    record Shape(String example, long rows) {}

    /** Most values have a shape that the first rows show, so the scan of all rows has to group only the few that do not. */
    static List<ColumnSurvey> of(RawRows raw, List<RawColumn> columns, List<String> words) {
        List<ColumnSurvey> surveys = new ArrayList<>();
        boolean small = columns.isEmpty() || raw.count("true") <= FIRST_ROWS;
        for (int from = 0; from < columns.size(); from += RawRows.COLUMNS_AT_ONCE) {
            List<RawColumn> some = columns.subList(from, Math.min(columns.size(), from + RawRows.COLUMNS_AT_ONCE));
            raw.progress.part("", from, some.size(), columns.size());
            List<String> texts = some.stream().map(ColumnSurvey::asText).toList();
            List<List<Shape>> shapes = shapes(raw, texts, " LIMIT " + FIRST_ROWS, words);
            List<ColumnSurvey> first = new ArrayList<>();
            for (int i = 0; i < some.size(); i++) {
                first.add(of(some.get(i), shapes.get(i), /* whole= */ true, words));
            }
            if (small) {
                surveys.addAll(first);
                continue;
            }
            List<String> unseen = IntStream.range(0, some.size())
                    .mapToObj(i -> first.get(i).unseen(shapes.get(i), words))
                    .toList();
            List<List<Shape>> later = shapes(raw, unseen, "", words);
            for (int i = 0; i < some.size(); i++) {
                shapes.get(i).addAll(later.get(i));
                surveys.add(of(some.get(i), shapes.get(i), !first.get(i).isMostlyWords(), words));
            }
        }
        return surveys;
    }

    private static ColumnSurvey of(RawColumn column, List<Shape> written, boolean whole, List<String> words) {
        boolean complete = whole && written.size() <= MAX_SHAPES;
        boolean padded = !complete;
        List<Shape> shapes = new ArrayList<>();
        Set<String> missing = new TreeSet<>();
        for (Shape shape : written) {
            String example = shape.example().replaceAll("^[" + SPACES + "]+|[" + SPACES + "]+$", "");
            padded |= !example.equals(shape.example());
            if (words.contains(example)) {
                missing.add(example);
            } else if (!example.isEmpty()) {
                shapes.add(new Shape(example, shape.rows()));
            }
        }
        return new ColumnSurvey(column, shapes, complete, padded, List.copyOf(missing));
    }

    private static String asText(RawColumn column) {
        return column.sql() + "::VARCHAR";
    }

    private boolean isMostlyWords() {
        double typed = share(
                text -> NumberColumns.isNumber(text) || TimeColumns.isTime(text) || TypeConverter.isBoolean(text));
        return !shapes.isEmpty() && typed < 0.5;
    }

    /** SQL for the values whose shape has not been seen, and NULL for the rest. Among words, only missing values matter. */
    private String unseen(List<Shape> seen, List<String> words) {
        String text = asText(column);
        if (isMostlyWords()) {
            String anyWord = words.stream().map(Pattern::quote).collect(joining("|"));
            return "CASE WHEN strlen(%1$s) < 16 AND regexp_full_match(%1$s, %2$s) THEN %1$s END"
                    .formatted(text, DUCKDB.quoteLiteral("[" + SPACES + "]*(" + anyWord + ")[" + SPACES + "]*"));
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
    private static List<List<Shape>> shapes(RawRows raw, List<String> texts, String limit, List<String> words) {
        List<List<Shape>> shapes =
                texts.stream().<List<Shape>>map(text -> new ArrayList<>()).toList();
        String names = SqlList.numbered(texts.size(), i -> "t" + i);
        String missing = SqlList.literal(TypeConverter.withEmptyText(words));
        String query = """
                SELECT i, max(text), sum(n)::BIGINT AS rows FROM (
                  SELECT i, left(text, 60) AS text, count(*) AS n FROM (
                    SELECT unnest(range(%d)) AS i, unnest([%2$s]) AS text FROM (SELECT %3$s FROM %4$s%5$s) texts(%2$s) WHERE coalesce(%2$s) IS NOT NULL)
                  WHERE text IS NOT NULL GROUP BY i, text)
                GROUP BY i, CASE WHEN list_contains(%6$s, trim(text)) THEN ' ' || text ELSE translate(text, '012345678０１２３４５６７８', '999999999９９９９９９９９９') END, regexp_matches(text, '^\\D*0')
                QUALIFY row_number() OVER (PARTITION BY i ORDER BY rows DESC, max(text)) <= %7$d ORDER BY rows DESC, 2""".formatted(
                        texts.size(), names, String.join(", ", texts), raw.rows(), limit, missing, MAX_SHAPES + 1);
        for (Row row : raw.db.query(query).rows()) {
            shapes.get((int) row.count(0)).add(new Shape(row.text(1), row.count(2)));
        }
        return shapes;
    }

    static String trimmed(String text) {
        return "trim(" + text + ", '" + SPACES + "')";
    }

    /** The value without spaces around it; NULL if there is none. */
    String value() {
        return TypeConverter.text(asText(column), padded, TypeConverter.withEmptyText(missingWords));
    }

    /** Adds the user's words. One such as -99 has the shape of any other number, so the survey may have missed it. */
    ColumnSurvey withMissing(List<String> words) {
        Set<String> all = new LinkedHashSet<>(missingWords);
        all.addAll(words);
        return new ColumnSurvey(column, shapes, whole, padded, List.copyOf(all));
    }

    boolean all(Predicate<String> test) {
        return whole && !shapes.isEmpty() && examples().allMatch(test);
    }

    Stream<String> examples() {
        return shapes.stream().map(Shape::example);
    }

    boolean any(Predicate<String> test) {
        return example(test).isPresent();
    }

    Optional<String> example(Predicate<String> test) {
        return examples().filter(test).findFirst();
    }

    /** About the share of the values that pass. */
    double share(Predicate<String> test) {
        long passing = 0;
        long all = 0;
        for (Shape shape : shapes) {
            passing += test.test(shape.example()) ? shape.rows() : 0;
            all += shape.rows();
        }
        return (double) passing / Math.max(1, all);
    }
}
