package forager.feature.cube;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The one query that counts a cube's cells. Its columns are {@code forager_part}, {@code layer}, the keys {@code d0} and on,
 * {@code drawn}, {@code n}, and the totals {@code t0} and on.
 *
 * <p>A row of the sample has all its keys packed into the text {@code drawn}, which is one more key of the first layer. So the
 * sample needs no grouping set of its own, and the first layer's cells still add up.
 */
record CubeScanSql(CubeShape shape, RowSql sql) {
    /**
     * @param part the expression for the number of a row's part; empty if there is only one
     * @param rows what goes after FROM
     */
    String query(Optional<String> part, String rows) {
        List<Dimension> dimensions = shape.dimensions();
        List<Column> measured =
                shape.totals().stream().map(Total::column).distinct().toList();
        List<String> keys = new ArrayList<>();
        List<String> inner = new ArrayList<>(List.of(part.orElse("0") + " AS k"));
        part.ifPresent(any -> keys.add("k"));
        for (int i = 0; i < dimensions.size(); i++) {
            keys.add("k" + i);
            inner.add(dimensions.get(i).key(sql) + " AS k" + i);
        }
        measured.forEach(column -> inner.add(sql.value(column) + " AS v" + measured.indexOf(column)));
        if (shape.shift() > 0) {
            keys.add("drawn");
            inner.add("CASE WHEN " + sql.isDrawn(shape.drawnBy(), shape.shift()) + " THEN " + packedKeys()
                    + " END AS drawn");
        }

        List<String> outer = new ArrayList<>(List.of((part.isPresent() ? "k" : "0") + " AS " + PieceScan.PART));
        outer.add((shape.isWhole()
                        ? "0"
                        : IntStream.range(0, dimensions.size())
                                .mapToObj(i -> "cast(grouping(k%s) AS int) * %s".formatted(i, 1 << i))
                                .collect(joining(" + ")))
                + " AS layer");
        IntStream.range(0, dimensions.size()).forEach(i -> outer.add("k" + i + " AS d" + i));
        outer.add(shape.shift() > 0 ? "drawn" : "cast(NULL AS string) AS drawn");
        outer.add((dimensions.isEmpty() ? sql.call("count_rows") : "count(*)") + " AS n");
        RowSql values = new RowSql(sql.dialect(), sql.fragments(), column -> "v" + measured.indexOf(column));
        IntStream.range(0, shape.totals().size())
                .forEach(i -> outer.add(shape.totals().get(i).over(values) + " AS t" + i));
        return "SELECT " + String.join(", ", outer) + "\nFROM (SELECT " + String.join(",\n  ", inner) + "\n  FROM "
                + rows + ") keyed" + (keys.isEmpty() ? "" : "\nGROUP BY " + grouping(keys, part.isPresent()));
    }

    private String grouping(List<String> keys, boolean byPart) {
        if (shape.isWhole()) {
            return String.join(", ", keys);
        }
        List<List<String>> sets = new ArrayList<>();
        for (List<Dimension> layer : shape.layers()) {
            List<String> set = new ArrayList<>(byPart ? List.of("k") : List.of());
            layer.forEach(dimension -> set.add("k" + shape.dimensions().indexOf(dimension)));
            if (sets.isEmpty() && shape.shift() > 0) {
                set.add("drawn");
            }
            sets.add(set);
        }
        return sql.dialect().groupingSets(keys, sets);
    }

    /** The hash comes last, and keeps apart rows that were drawn apart. */
    private String packedKeys() {
        Stream<String> keys = shape.dimensions().stream().map(dimension -> {
            String key = dimension.key(sql);
            String type = dimension.keyType();
            String text = type.equals("string")
                    ? "replace(replace(" + key + ", '%', '%p'), '|', '%b')"
                    : type.startsWith("decimal") ? sql.call("exact_text", key) : "cast(" + key + " AS string)";
            return "coalesce(" + text + ", '%n')";
        });
        return Stream.concat(keys, Stream.of("cast(" + sql.hash(shape.drawnBy()) + " AS string)"))
                .collect(joining(", ", "concat_ws('|', ", ")"));
    }

    /** In DuckDB's SQL, one of the keys of a row of the sample. */
    static String unpacked(int index, Column key) {
        return "cast(replace(replace(nullif(split_part(drawn, '|', " + (index + 1)
                + "), '%n'), '%b', '|'), '%p', '%') AS " + DUCKDB.typeOf(key) + ")";
    }
}
