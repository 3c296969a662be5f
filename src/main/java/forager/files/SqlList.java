package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Lists with commas between their items, for DuckDB's SQL. */
final class SqlList {
    private SqlList() {}

    static <T> String of(List<T> items, Function<T, String> sql) {
        return items.stream().map(sql).collect(joining(", "));
    }

    static String numbered(int count, IntFunction<String> sql) {
        return IntStream.range(0, count).mapToObj(sql).collect(joining(", "));
    }

    /** A list value, such as {@code ['a', 'b']}. */
    static String literal(List<String> texts) {
        return "[" + of(texts, DUCKDB::quoteLiteral) + "]";
    }
}
