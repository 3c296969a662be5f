package forager.engine;

import static forager.engine.Dialects.DUCKDB;
import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.SqlRunner;
import forager.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Rows that go to a cluster over the connection itself, where there is no storage to stage them in. A VALUES row for each would take
 * the server's compiler minutes, so many rows make one literal, which the server takes apart. Text travels as Base64, and so no value
 * can end a literal, be taken for a variable, or meet the server's encoding.
 *
 * @param rows what goes after FROM on this computer
 * @param columns as they are named there, with the types that they are to have on the cluster
 */
public record SentRows(SqlRunner source, String rows, List<Column> columns) {
    public static final long MAX_ROWS = 100_000;
    public static final long MAX_BYTES = 20_000_000;

    private static final int PIECE_LENGTH = 100_000;
    private static final int STATEMENT_LENGTH = 4_000_000;
    private static final String NULL = "~";

    /** Fails if a table is too large to send. */
    public static void requireSmall(String what, long rows, long bytes) {
        if (rows > MAX_ROWS || bytes > MAX_BYTES) {
            String size = rows > MAX_ROWS
                    ? "more than " + Quantities.count(MAX_ROWS, "row")
                    : "more than " + Quantities.bytes(MAX_BYTES);
            throw new Failure(what + " has " + size
                            + ", which is too much to send over the connection. Give the connection a storage entry"
                            + " in Blob Storage or S3 that the cluster can read, or name one. Nothing was changed.")
                    .withOption("or name one", "--storage");
        }
    }

    /** @param statement is given what follows VALUES */
    public void send(Consumer<String> statement, Progress progress) {
        String line = columns.stream().map(SentRows::encoded).collect(joining(", ", "concat_ws(',', ", ")"));
        Row size = source.row("SELECT count(*), coalesce(sum(length(" + line + ")), 0)::bigint FROM " + rows);
        // A packed file may hold far more than its size says. Base64 makes at most a few times as much of a plain one.
        requireSmall("The table", size.count(0), size.count(1) / 3);
        List<StringJoiner> pieces = new ArrayList<>();
        source.run("SELECT " + line + " FROM " + rows, row -> {
            if (pieces.isEmpty() || pieces.get(pieces.size() - 1).length() > PIECE_LENGTH) {
                pieces.add(new StringJoiner(":", "('", "')"));
            }
            pieces.get(pieces.size() - 1).add(row.text(0));
            return true;
        });
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < pieces.size(); i++) {
            values.add(pieces.get(i).toString());
            if (values.length() > STATEMENT_LENGTH || i == pieces.size() - 1) {
                progress.part("Sending the rows", i, 1, pieces.size());
                statement.accept(values.toString());
                values = new StringJoiner(", ");
            }
        }
    }

    private static String encoded(Column column) {
        String name = DUCKDB.quoteIdentifier(column.name());
        String text = switch (column.kind()) {
            case BINARY -> "to_base64(" + name + ")";
            case NESTED -> "to_base64(encode(to_json(" + name + ")::varchar))";
            case TEXT, TIMESTAMP -> "to_base64(encode(" + name + "::varchar))";
            // A float's own shortest text could round another way on its way through a double.
            case FLOAT, DOUBLE -> name + "::double::varchar";
            case BOOLEAN, INTEGER, DECIMAL, DATE -> name + "::varchar";
        };
        return "coalesce(" + text + ", '" + NULL + "')";
    }

    /** What goes after FROM on the cluster for a row's text, as {@code line}. The table has what was sent in its one column. */
    public static String lines(TableName pieces) {
        return HIVE.quoteIdentifier(pieces) + " LATERAL VIEW explode(split(piece, ':')) sent_lines AS line";
    }

    /** The same with the line taken apart once, for {@link #json} and {@link #decoding}. */
    public static String withFields(String lines) {
        return lines + " LATERAL VIEW explode(array(split(line, ','))) sent_fields AS fields";
    }

    /** The numbers of the nested columns. Fails if one cannot travel as JSON. */
    public List<Integer> nested() {
        List<Integer> nested = IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).kind() == Column.Kind.NESTED)
                .boxed()
                .toList();
        for (int i : nested) {
            DataType type = columns.get(i).dataType();
            if (type.hasBinaryInside()
                    || type.parts()
                            .anyMatch(part -> part instanceof DataType.MapOf map
                                    && !map.key().canonical().equals("string"))) {
                throw new Failure(
                        "Column " + (i + 1)
                                + " cannot go over the connection, because it has binary values or keys that are not text inside it. Give the connection a storage entry.");
            }
        }
        return nested;
    }

    /** An expression for a nested column's JSON text. */
    public static String json(int column) {
        return "CASE WHEN %1$s <> '%2$s' THEN decode(unbase64(%1$s), 'UTF-8') END".formatted(field(column), NULL);
    }

    private static String field(int column) {
        return "fields[" + column + "]";
    }

    /**
     * The query that gives the rows on the cluster.
     *
     * @param nested gives the expression for a nested column, by its number
     */
    public String decoding(String lines, IntFunction<String> nested) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> (columns.get(i).kind() == Column.Kind.NESTED
                                ? nested.apply(i)
                                : "CASE WHEN " + field(i) + " <> '" + NULL + "' THEN "
                                        + decoded(columns.get(i), field(i)) + " END")
                        + " AS " + HIVE.quoteIdentifier(columns.get(i).name()))
                .collect(joining(", ", "SELECT ", " FROM " + withFields(lines)));
    }

    private static String decoded(Column column, String field) {
        String text = "decode(unbase64(" + field + "), 'UTF-8')";
        return switch (column.kind()) {
            case BINARY -> "unbase64(" + field + ")";
            case TEXT, NESTED -> text;
            case TIMESTAMP -> "cast(" + text + " AS " + column.type() + ")";
            case BOOLEAN -> field + " = 'true'";
            // Hive casts no text to these three.
            case FLOAT, DOUBLE ->
                "cast(CASE WHEN %1$s LIKE '%%nan' THEN exp(1000) - exp(1000) WHEN %1$s = 'inf' THEN exp(1000) WHEN %1$s = '-inf' THEN -exp(1000) ELSE cast(%1$s AS double) END AS %2$s)"
                        .formatted(field, column.type());
            case INTEGER, DECIMAL, DATE -> "cast(" + field + " AS " + column.type() + ")";
        };
    }
}
