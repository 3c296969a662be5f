package forager.engine;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.NestedJson;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * HiveQL that spells nested values as JSON, with Base64 for the binary inside them. Hive's own text of such a value has lost
 * every byte that is not UTF-8, and no function of Hive's reaches into an array. So each array and map is exploded, and a row
 * becomes several that follow each other, whose pieces of text join to the JSON. That needs no shuffle, and no right but SELECT.
 *
 * <p>As in Hive's own text, keys that are numbers have no quotes. Control characters but the tab and line breaks are raw.
 */
public final class JsonPieces {
    private static final String TRUE = "true";
    private static final List<List<String>> ESCAPES = List.of(
            List.of("\\", "\\\\"),
            List.of("\"", "\\\""),
            List.of("\t", "\\t"),
            List.of("\n", "\\n"),
            List.of("\r", "\\r"));

    /** A value's text in the current row, and whether that is its first and its last piece. A NULL has one piece. */
    private record Piece(String text, String first, String last) {
        static Piece whole(String text) {
            return new Piece(text, TRUE, TRUE);
        }

        static Piece literal(String text) {
            return whole(HIVE.quoteLiteral(text));
        }

        boolean isWhole() {
            return first.equals(TRUE);
        }
    }

    private record Value(String sql, DataType type) {}

    private final StringBuilder views = new StringBuilder();
    private final List<String> values = new ArrayList<>();
    private String last = TRUE;
    private int names;

    /** @param columns those of the query that is given to {@link #from}, with their whole types */
    public JsonPieces(List<Column> columns) {
        List<Value> all = IntStream.range(0, columns.size())
                .mapToObj(i ->
                        new Value("forager_row.col" + (i + 1), columns.get(i).dataType()))
                .toList();
        // Without a lateral view, Hive 3's optimiser takes nested values for never NULL.
        view("explode(array(1))", name());
        List<Piece> pieces =
                inTurn(all.stream().filter(value -> isSpelled(value.type())).toList(), TRUE);
        pieces.stream().filter(piece -> !piece.isWhole()).forEach(piece -> last = piece.last());
        Iterator<Piece> next = pieces.iterator();
        for (Value value : all) {
            if (isSpelled(value.type())) {
                Piece piece = next.next();
                values.add(piece.isWhole() ? when(last, piece.text()) : piece.text());
            } else {
                values.add(last.equals(TRUE) ? value.sql() : "if(" + last + ", " + value.sql() + ", NULL)");
            }
        }
    }

    public static boolean areNeededFor(Column column) {
        return column.kind() == Column.Kind.NESTED && column.dataType().hasBinaryInside();
    }

    /** Once pieces are needed, other nested values go that way too, because a job's result makes [] of [""] and NULL of [null]. */
    public static boolean isSpelled(DataType type) {
        return type.hasBinaryInside() || !(type instanceof DataType.Scalar || type.hasUnion());
    }

    /** Without the line breaks that Hive 4 puts in. */
    public static String base64(String binary) {
        return "regexp_replace(base64(" + binary + "), '\\\\s', '')";
    }

    /** A query with one column, a struct of all the columns of another. Those need no names that differ. */
    public static String rowsOf(String query) {
        return "SELECT struct(*) AS forager_row FROM (\n" + query + "\n) forager_query";
    }

    /** What goes after FROM. */
    public String from(String query) {
        return "(" + rowsOf(query) + ") forager_rows" + views;
    }

    /** True in the last of the rows that one row has become. */
    public String isLast() {
        return last;
    }

    /** For each column: a piece if it {@link #isSpelled}, where NULL joins to {@code null}; or else its value, in the last row. */
    public List<String> values() {
        return values;
    }

    /** @param active false in the rows that belong to another value, which this one must not multiply */
    private Piece spell(Value value, String active) {
        String sql = value.sql();
        if (value.type() instanceof DataType.Scalar scalar) {
            return Piece.whole("coalesce(" + scalar(sql, scalar.kind()) + ", 'null')");
        }
        String present = "(" + active + " AND " + sql + " IS NOT NULL)";
        Piece piece;
        if (value.type() instanceof DataType.ListOf list) {
            piece = elements(sql, present, "[]", (item, position) -> spell(new Value(item, list.element()), TRUE));
        } else if (value.type() instanceof DataType.MapOf map) {
            String held = hold("map_values(" + sql + ")", present);
            piece = elements(
                    hold("map_keys(" + sql + ")", present),
                    present,
                    "{}",
                    (key, position) -> joined(List.of(
                            spell(new Value(key, map.key()), TRUE),
                            Piece.literal(":"),
                            spell(new Value(held + "[coalesce(" + position + ", 0)]", map.value()), TRUE))));
        } else if (value.type() instanceof DataType.StructOf struct) {
            piece = struct(sql, struct, present);
        } else {
            piece = union(sql, (DataType.UnionOf) value.type(), present);
        }
        String text = "if(" + sql + " IS NULL, 'null', " + piece.text() + ")";
        String isNullOr = "(" + sql + " IS NULL OR ";
        return piece.isWhole()
                ? Piece.whole(text)
                : new Piece(text, isNullOr + piece.first() + ")", isNullOr + piece.last() + ")");
    }

    private static String scalar(String sql, Column.Kind kind) {
        String text = "cast(" + sql + " AS string)";
        return switch (kind) {
            case INTEGER, FLOAT, DOUBLE -> text;
            case BOOLEAN -> "lower(" + text + ")";
            // Hive's cast can make NULL of a wide decimal.
            case DECIMAL -> "regexp_replace(concat(" + sql + ", ''), '([.][0-9]*[1-9])0+$|[.]0*$', '$1')";
            case BINARY -> "concat('\"', " + base64(sql) + ", '\"')";
            default -> {
                for (List<String> escape : ESCAPES) {
                    text = "replace(" + text + ", " + HIVE.quoteLiteral(escape.get(0)) + ", "
                            + HIVE.quoteLiteral(escape.get(1)) + ")";
                }
                yield "concat('\"', " + text + ", '\"')";
            }
        };
    }

    /** @param element is given the names of an element and of its position, both NULL for an empty array */
    private Piece elements(String array, String active, String brackets, BiFunction<String, String, Piece> element) {
        String position = name();
        String item = name();
        view("OUTER posexplode(if(" + active + ", " + array + ", NULL))", position + ", " + item);
        Piece inner = element.apply(item, position);
        String isLast =
                "(" + position + " IS NULL OR (" + position + " = size(" + array + ") - 1 AND " + inner.last() + "))";
        String opening = "if(" + position + " = 0, " + HIVE.quoteLiteral(brackets.substring(0, 1)) + ", ',')";
        String closing = HIVE.quoteLiteral(brackets.substring(1));
        String text = concat(List.of(when(inner.first(), opening), inner.text(), when(isLast, closing)));
        String isFirst = "(" + position + " IS NULL OR (" + position + " = 0 AND " + inner.first() + "))";
        return new Piece(
                "if(%s IS NULL, %s, %s)".formatted(position, HIVE.quoteLiteral(brackets), text), isFirst, isLast);
    }

    private Piece struct(String sql, DataType.StructOf struct, String active) {
        List<Piece> fields = inTurn(
                struct.fields().stream()
                        .map(field -> new Value(sql + "." + HIVE.quoteIdentifier(field.name()), field.type()))
                        .toList(),
                active);
        List<Piece> parts = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) {
            parts.add(Piece.literal((i == 0 ? "{" : ",")
                    + NestedJson.string(struct.fields().get(i).name()) + ":"));
            parts.add(fields.get(i));
        }
        parts.add(Piece.literal("}"));
        return joined(parts);
    }

    /** All members but one are NULL, and so have one piece. No function gives the number of a member that is NULL itself. */
    private Piece union(String sql, DataType.UnionOf union, String active) {
        StringBuilder text = new StringBuilder("CASE");
        List<Piece> split = new ArrayList<>();
        for (int i = 0; i < union.members().size(); i++) {
            String member = hold("extract_union(" + sql + ", " + i + ")", active);
            Piece piece = joined(List.of(
                    Piece.literal("{" + i + ":"),
                    spell(new Value(member, union.members().get(i)), TRUE),
                    Piece.literal("}")));
            text.append(" WHEN ").append(member).append(" IS NOT NULL THEN ").append(piece.text());
            if (!piece.isWhole()) {
                split.add(piece);
            }
        }
        text.append(" ELSE 'null' END");
        Function<Function<Piece, String>, String> all =
                end -> split.stream().map(end).collect(joining(" AND ", "(", ")"));
        return split.isEmpty()
                ? Piece.whole(text.toString())
                : new Piece(text.toString(), all.apply(Piece::first), all.apply(Piece::last));
    }

    /** Values side by side. Those that have several pieces take turns, so that their rows add up and do not multiply. */
    private List<Piece> inTurn(List<Value> siblings, String active) {
        long turns = siblings.stream().filter(JsonPieces::isExploded).count();
        if (turns < 2) {
            return siblings.stream().map(value -> spell(value, active)).toList();
        }
        String turn = name();
        view(
                "explode(if(" + active + ", array("
                        + LongStream.range(0, turns).mapToObj(String::valueOf).collect(joining(", "))
                        + "), array(-1)))",
                turn);
        List<Piece> pieces = new ArrayList<>();
        int taken = 0;
        for (Value value : siblings) {
            if (isExploded(value)) {
                String mine = turn + " = " + taken++;
                Piece piece = spell(value, mine);
                pieces.add(new Piece(
                        when(mine, piece.text()),
                        "(" + mine + " AND " + piece.first() + ")",
                        "(" + mine + " AND " + piece.last() + ")"));
            } else {
                pieces.add(spell(value, active));
            }
        }
        return pieces;
    }

    private static boolean isExploded(Value value) {
        return value.type().parts().anyMatch(part -> part instanceof DataType.ListOf || part instanceof DataType.MapOf);
    }

    /** A part that is whole goes with the first piece of the next that is not, or else with the last piece of all. */
    private static Piece joined(List<Piece> parts) {
        List<String> texts = new ArrayList<>();
        List<String> waiting = new ArrayList<>();
        String first = TRUE;
        String last = TRUE;
        for (Piece part : parts) {
            if (part.isWhole()) {
                waiting.add(part.text());
                continue;
            }
            texts.add(when(part.first(), concat(waiting)));
            texts.add(part.text());
            waiting.clear();
            first = first.equals(TRUE) ? part.first() : first;
            last = part.last();
        }
        texts.add(when(last, concat(waiting)));
        return new Piece(concat(texts), first, last);
    }

    private static String concat(List<String> texts) {
        return texts.isEmpty() ? "''" : texts.size() == 1 ? texts.get(0) : "concat(" + String.join(", ", texts) + ")";
    }

    private static String when(String condition, String text) {
        return condition.equals(TRUE) ? text : "if(" + condition + ", " + text + ", '')";
    }

    /** Names an expression, so that it is calculated once and not for each element. */
    private String hold(String sql, String active) {
        String name = name();
        view("OUTER explode(if(" + active + ", array(" + sql + "), NULL))", name);
        return name;
    }

    private void view(String function, String columns) {
        views.append("\nLATERAL VIEW %s %s AS %s".formatted(function, name(), columns));
    }

    private String name() {
        return "forager_" + names++;
    }
}
