package forager.importing;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a column of text holds. Values that differ only in their digits have one shape, so a few examples speak for every row.
 *
 * @param shapes empty if the column is plainly words
 * @param missingWords those of the words for no value that it has
 */
record Survey(RawColumn column, List<Shape> shapes, List<String> missingWords) {
    private static final int MOST_SHAPES = 500;
    private static final int FIRST_ROWS = 2000;

    record Shape(String example, long rows) {}

    static Survey of(Staging staging, RawColumn column, List<String> words) {
        List<Shape> first = shapes(staging, column, words, "(FROM " + Staging.TABLE + " LIMIT " + FIRST_ROWS + ")");
        long wordy = first.stream()
                .filter(shape -> !words.contains(shape.example()) && !couldBeTyped(shape.example()))
                .mapToLong(Shape::rows)
                .sum();
        List<Shape> all = wordy > FIRST_ROWS / 4 ? List.of() : shapes(staging, column, words, Staging.TABLE);
        if (all.isEmpty() || all.size() > MOST_SHAPES) {
            List<String> found = staging.engine
                    .query("SELECT DISTINCT text FROM (SELECT " + trimmed(column) + " AS text FROM " + Staging.TABLE
                            + ") WHERE text <> '' AND text IN " + list(words) + " ORDER BY 1")
                    .firstColumn();
            return new Survey(column, List.of(), found);
        }
        return new Survey(
                column,
                all.stream().filter(shape -> !words.contains(shape.example())).toList(),
                all.stream()
                        .map(Shape::example)
                        .filter(words::contains)
                        .sorted()
                        .toList());
    }

    private static boolean couldBeTyped(String text) {
        return text.length() < 60 && text.matches("(?is).*\\d.*|true|false|[+-]?inf(inity)?");
    }

    /** A zero in front makes a shape of its own, and so does each word for no value. */
    private static List<Shape> shapes(Staging staging, RawColumn column, List<String> words, String rows) {
        return staging
                .engine
                .query("""
                        SELECT max(text), sum(n)::BIGINT AS rows FROM (SELECT left(%s, 60) AS text, "how many" AS n FROM (SELECT %s, count(*) AS "how many" FROM %s GROUP BY 1))
                        WHERE text <> '' GROUP BY CASE WHEN text IN %s THEN ' ' || text ELSE translate(text, '012345678', '999999999') END, starts_with(ltrim(text, '+-'), '0')
                        ORDER BY rows DESC, 1 LIMIT %d""".formatted(trimmed(column), column.sql(), rows, list(words), MOST_SHAPES + 1))
                .rows()
                .stream()
                .map(row -> new Shape(row.text(0), row.count(1)))
                .toList();
    }

    static String trimmed(RawColumn column) {
        return "trim(" + column.sql() + "::VARCHAR, e' \\t\u00a0')";
    }

    /** With the empty text, which never stands for a number or a time. */
    static String list(Collection<String> words) {
        return Stream.concat(Stream.of(""), words.stream()).map(LOCAL::text).collect(joining(", ", "(", ")"));
    }

    /** The value without spaces around it; NULL if there is none. */
    String value() {
        return "CASE WHEN " + trimmed(column) + " NOT IN " + list(missingWords) + " THEN " + trimmed(column) + " END";
    }

    boolean all(Predicate<String> test) {
        return !shapes.isEmpty() && shapes.stream().map(Shape::example).allMatch(test);
    }

    boolean any(Predicate<String> test) {
        return example(test).isPresent();
    }

    Optional<String> example(Predicate<String> test) {
        return shapes.stream().map(Shape::example).filter(test).findFirst();
    }

    /** The share of the values that pass. */
    double share(Predicate<String> test) {
        return (double) shapes.stream()
                        .filter(shape -> test.test(shape.example()))
                        .mapToLong(Shape::rows)
                        .sum()
                / Math.max(1, shapes.stream().mapToLong(Shape::rows).sum());
    }
}
