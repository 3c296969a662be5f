package forager.engine.hive;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.NestedJson;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.engine.JsonPieces;
import forager.engine.Subquery;
import forager.engine.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gets nested values out of Hive whole, as JSON. A result does not say what is inside them, and its text of any binary there is
 * garbled. So the types come from the query's plan, and a query with such binary is sent again for its {@link JsonPieces}.
 *
 * @param server runs one statement, and gives nested values in Hive's own text
 */
record NestedResults(BiConsumer<String, RowSink> server) {
    private static final String TYPES = "(type: struct<forager_types:";
    private static final Pattern BINARY_INSIDE = Pattern.compile("[<,:]binary[>,]");
    private static final Pattern CONTROL = Pattern.compile("[\\x00-\\x1f]");

    void run(String sql, RowSink sink) {
        Inspection inspection = new Inspection(sql, sink);
        server.accept(sql, inspection);
        if (!inspection.toAskAgain.isEmpty()) {
            runInPieces(Subquery.of(sql, HIVE), inspection.toAskAgain, sink);
        }
    }

    /** @param columns the query's, with their whole types */
    void run(String sql, List<Column> columns, RowSink sink) {
        boolean losesInAJob = columns.stream().anyMatch(column -> JsonPieces.isSpelled(column.dataType()));
        // A plain fetch, whose plan ends in a list, is several times quicker than pieces.
        if (columns.stream().anyMatch(JsonPieces::areNeededFor)
                || (losesInAJob && !plan(sql).contains("LIST_SINK"))) {
            runInPieces(Subquery.of(sql, HIVE), columns, sink);
        } else {
            server.accept(sql, RowSink.of(sent -> sink.start(columns), asJson(columns, sink)));
        }
    }

    /** Passes a result on, unless it has to be asked for again. */
    private final class Inspection implements RowSink {
        private final String sql;
        private final RowSink sink;
        private RowSink rows = row -> false;
        private volatile List<Column> toAskAgain = List.of();

        Inspection(String sql, RowSink sink) {
            this.sql = sql;
            this.sink = sink;
        }

        @Override
        public void start(List<Column> columns) throws IOException {
            if (!Table.Scan.hasNested(columns)) {
                rows = sink;
            } else {
                Optional<List<Column>> typed = withBinaryTypes(sql, columns);
                if (typed.isEmpty()) {
                    rows = withoutTypes(sql, columns, sink);
                } else if (typed.get().equals(columns)) {
                    rows = asJson(columns, sink);
                } else if (plan(inPieces(Subquery.of(sql, HIVE), typed.get())).isEmpty()) {
                    throw garbled(typed.get().stream()
                            .filter(JsonPieces::areNeededFor)
                            .map(Column::name)
                            .collect(joining(" and ")));
                } else {
                    toAskAgain = typed.get();
                    return;
                }
            }
            sink.start(columns);
        }

        @Override
        public boolean accept(Row row) throws IOException {
            return rows.accept(row);
        }
    }

    /** The columns, with the whole types of the nested ones if any has binary inside. Empty if the query cannot go inside another. */
    private Optional<List<Column>> withBinaryTypes(String sql, List<Column> columns) {
        Subquery query = Subquery.of(sql, HIVE);
        String plan = plan(query.with() + "SELECT named_struct('forager_types', forager_row) FROM ("
                + JsonPieces.rowsOf(query.body()) + ") forager_rows");
        int at = plan.lastIndexOf(TYPES);
        if (at < 0
                || !(DataType.parse(plan.substring(at + TYPES.length())) instanceof DataType.StructOf row)
                || row.fields().size() != columns.size()) {
            return Optional.empty();
        }
        if (row.fields().stream().noneMatch(field -> field.type().hasBinaryInside())) {
            return Optional.of(columns);
        }
        List<Column> typed = new ArrayList<>(columns);
        for (int i = 0; i < typed.size(); i++) {
            DataType type = row.fields().get(i).type();
            if (columns.get(i).kind() == Column.Kind.NESTED) {
                typed.set(i, new Column(columns.get(i).name(), type.canonical()));
            }
        }
        return Optional.of(typed);
    }

    /** Empty if the server gives none. */
    private String plan(String sql) {
        Result.Collector lines = new Result.Collector(Integer.MAX_VALUE);
        try {
            server.accept("EXPLAIN LOGICAL " + sql, lines);
        } catch (Failure refused) {
            return "";
        }
        return String.join("\n", lines.result().firstColumn());
    }

    /** Refuses the result if its plan has binary in a nested type. With no plan, only the values can show that. */
    private RowSink withoutTypes(String sql, List<Column> columns, RowSink sink) {
        int[] nested = nested(columns);
        String plan = plan(sql);
        if (BINARY_INSIDE.matcher(plan).find()) {
            throw garbled(
                    Arrays.stream(nested).mapToObj(i -> columns.get(i).name()).collect(joining(" or ")));
        }
        RowSink json = asJson(columns, sink);
        if (!plan.isEmpty()) {
            return json;
        }
        return row -> {
            for (int i : nested) {
                if (row.get(i) != null && NestedJson.hasRawBytes(row.text(i))) {
                    throw garbled(columns.get(i).name());
                }
            }
            return json.accept(row);
        };
    }

    private static Failure garbled(String column) {
        return new Failure("Hive garbles the binary values inside " + column
                + ", and Forager cannot ask for this query's rows another way. Give each column a name of its own,"
                + " select base64() of each binary value, or save the rows as a table and export that.");
    }

    private static int[] nested(List<Column> columns) {
        return IntStream.range(0, columns.size())
                .filter(i -> columns.get(i).kind() == Column.Kind.NESTED)
                .toArray();
    }

    private static RowSink asJson(List<Column> columns, RowSink sink) {
        int[] nested = nested(columns);
        if (nested.length == 0) {
            return sink;
        }
        return row -> {
            @Nullable Object[] values = row.values().toArray();
            for (int i : nested) {
                values[i] = values[i] == null ? null : NestedJson.repair(row.text(i));
            }
            return sink.accept(Row.of(values));
        };
    }

    /** Its last column is true where a row ends. */
    private static String inPieces(Subquery query, List<Column> columns) {
        JsonPieces pieces = new JsonPieces(columns);
        return query.with() + "SELECT " + String.join(", ", pieces.values()) + ", " + pieces.isLast() + " FROM "
                + pieces.from(query.body());
    }

    private void runInPieces(Subquery query, List<Column> columns, RowSink sink) {
        Map<Integer, StringBuilder> texts = new HashMap<>();
        IntStream.range(0, columns.size())
                .filter(i -> JsonPieces.isSpelled(columns.get(i).dataType()))
                .forEach(i -> texts.put(i, new StringBuilder()));
        RowSink json = asJson(columns, sink);
        AtomicLong rows = new AtomicLong();
        server.accept(inPieces(query, columns), RowSink.of(sent -> sink.start(columns), piece -> {
            texts.forEach((i, text) -> text.append(piece.text(i)));
            if (!Boolean.TRUE.equals(piece.get(columns.size()))) {
                return true;
            }
            if (query.limited() && rows.incrementAndGet() == Subquery.MAX_ROWS) {
                throw new Failure(
                        "A sorted result with binary inside nested values has too many rows. Leave out ORDER BY.");
            }
            @Nullable
            Object[] values = piece.values().subList(0, columns.size()).toArray();
            texts.forEach((i, text) -> values[i] = take(text));
            return json.accept(Row.of(values));
        }));
    }

    private static @Nullable String take(StringBuilder pieces) {
        String text = CONTROL.matcher(pieces).replaceAll(control -> {
            String quoted = NestedJson.string(control.group());
            return Matcher.quoteReplacement(
                    quoted.substring(1, quoted.length() - 1).toLowerCase(Locale.ROOT));
        });
        pieces.setLength(0);
        return text.equals("null") ? null : text;
    }
}
