package forager.feature.editor;

import static forager.engine.Dialects.DUCKDB;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.home.Home;
import forager.core.job.BadRequest;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.engine.duckdb.Appender;
import forager.engine.duckdb.ScratchDb;
import forager.present.results.ResultStore;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares two results in a private DuckDB, so that they need not fit in memory. */
public final class ResultComparison {
    /** A column that both results have, with its index in each. */
    private record Shared(String name, int inA, int inB) {}

    private final ResultStore a;
    private final ResultStore b;
    private final List<Shared> shared = new ArrayList<>();
    private final List<String> unshared = new ArrayList<>();

    public ResultComparison(ResultStore a, ResultStore b) {
        this.a = a;
        this.b = b;
        List<Column> ofA = withoutTables(a.columns());
        List<Column> ofB = withoutTables(b.columns());
        for (int i = 0; i < ofA.size(); i++) {
            String name = ofA.get(i).name();
            if (Column.find(ofB, name).isPresent()) {
                shared.add(new Shared(name, i, Result.indexOf(ofB, name)));
            } else {
                unshared.add(name);
            }
        }
        ofB.stream()
                .map(Column::name)
                .filter(name -> Column.find(ofA, name).isEmpty())
                .forEach(unshared::add);
    }

    /** Hive puts the table's name before each column of a SELECT *. */
    private static List<Column> withoutTables(List<Column> columns) {
        return Column.withDistinctNames(columns.stream()
                .map(column -> new Column(column.name().replaceFirst("^\\w+\\.(?=[\\p{L}_])", ""), column.type()))
                .toList());
    }

    public List<String> sharedColumns() {
        return shared.stream().map(Shared::name).toList();
    }

    /** @param key the columns that tell which rows belong together; with none, whole rows are compared */
    public ResultDifferences differences(List<String> key, Home home, Progress progress) throws IOException {
        if (shared.isEmpty()) {
            throw new BadRequest(
                    "These results have no column name in common. Give their columns the same names with AS.");
        }
        List<Shared> keys = shared.stream()
                .filter(column -> key.isEmpty() || key.contains(column.name()))
                .toList();
        List<Shared> values =
                shared.stream().filter(column -> !keys.contains(column)).toList();
        try (ScratchDb db = ScratchDb.open(home, progress)) {
            db.makeRoomFor(2 * shared.size());
            copy(a, Shared::inA, db, "A", progress);
            copy(b, Shared::inB, db, "B", progress);
            if (!key.isEmpty()) {
                requireUnique(db, "A", keys);
                requireUnique(db, "B", keys);
            }
            db.execute("CREATE TABLE differences AS " + query(keys, values));
            Row counts = db.row(
                    "SELECT count_if(d = 'Changed'), count_if(d = 'Only in A'), count_if(d = 'Only in B') FROM differences");
            ResultStore rows = fetch(db, columns(keys, values), home);
            return new ResultDifferences(
                    rows,
                    a.size() - counts.count(0) - counts.count(1),
                    counts.count(0),
                    counts.count(1),
                    counts.count(2),
                    caveats());
        }
    }

    private List<String> caveats() {
        List<String> caveats = new ArrayList<>();
        if (a.isCutOff() || b.isCutOff()) {
            caveats.add((!b.isCutOff() ? "A was" : a.isCutOff() ? "A and B were" : "B was")
                    + " cut off, so only the fetched rows are compared.");
        }
        if (!unshared.isEmpty()) {
            caveats.add("Not compared, because only one result has them: " + Quantities.some(unshared) + ".");
        }
        return caveats;
    }

    private void copy(ResultStore store, ToIntFunction<Shared> index, ScratchDb db, String table, Progress progress)
            throws IOException {
        List<Boolean> asNumber = shared.stream().map(this::hasTwoNumberTypes).toList();
        try (Appender rows = db.append(table)) {
            rows.start(shared.stream()
                    .map(column -> new Column(stored(column), "string"))
                    .toList());
            store.source(store.columns(), progress).sendTo(RowSink.of(columns -> {}, row -> {
                @Nullable Object[] texts = new Object[shared.size()];
                for (int i = 0; i < texts.length; i++) {
                    String text = row.textOrNull(index.applyAsInt(shared.get(i)));
                    texts[i] = text != null && asNumber.get(i) ? plainNumber(text) : text;
                }
                return rows.accept(Row.of(texts));
            }));
            rows.flush();
        }
    }

    private boolean hasTwoNumberTypes(Shared column) {
        Column ofA = a.columns().get(column.inA());
        Column ofB = b.columns().get(column.inB());
        return ofA.kind().isNumber() && ofB.kind().isNumber() && !ofA.type().equals(ofB.type());
    }

    /** So that 2, 2.0 and 2.00 are equal. */
    private static String plainNumber(String text) {
        return Character.isDigit(text.charAt(text.length() - 1))
                ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                : text;
    }

    private static String stored(Shared column) {
        return "c" + column.inA();
    }

    private static String listed(List<Shared> columns) {
        return columns.stream().map(ResultComparison::stored).collect(joining(", "));
    }

    private static void requireUnique(ScratchDb db, String table, List<Shared> keys) {
        List<Row> found = db.query(
                        "SELECT count(*), %1$s FROM %2$s GROUP BY %1$s HAVING count(*) > 1 ORDER BY min(rowid) LIMIT 1"
                                .formatted(listed(keys), table))
                .rows();
        if (!found.isEmpty()) {
            Row repeated = found.get(0);
            String values = IntStream.range(0, keys.size())
                    .mapToObj(i -> keys.get(i).name() + " = " + requireNonNullElse(repeated.textOrNull(i + 1), "NULL"))
                    .collect(joining(", "));
            throw new BadRequest("The key must tell the rows apart, but " + table + " has "
                    + Quantities.count(repeated.count(0), "row") + " with " + values
                    + ". Add a column to the key, or choose another.");
        }
    }

    /** Equal rows are numbered, so that a row that is twice in A and once in B is a difference. */
    private static String query(List<Shared> keys, List<Shared> values) {
        String numbered = "(SELECT *, rowid AS place, row_number() OVER (PARTITION BY " + listed(keys)
                + " ORDER BY rowid) AS nth FROM ";
        List<String> select = new ArrayList<>(
                List.of(
                        "CASE WHEN y.place IS NULL THEN 'Only in A' WHEN x.place IS NULL THEN 'Only in B' ELSE 'Changed' END AS d"));
        keys.forEach(key -> select.add("coalesce(x.%1$s, y.%1$s)".formatted(stored(key))));
        String changed = values.stream()
                .map(value -> "CASE WHEN x.%1$s IS DISTINCT FROM y.%1$s THEN %2$s END"
                        .formatted(stored(value), DUCKDB.quoteLiteral(value.name())))
                .collect(joining(", ", "concat_ws(', ', ", ")"));
        if (!values.isEmpty()) {
            select.add("CASE WHEN x.place IS NULL OR y.place IS NULL THEN '' ELSE " + changed + " END");
        }
        values.forEach(value -> select.add("x.%1$s, y.%1$s".formatted(stored(value))));
        return "SELECT " + String.join(", ", select) + " FROM " + numbered + "A) x FULL JOIN " + numbered
                + "B) y ON x.nth = y.nth"
                + keys.stream()
                        .map(key -> " AND x.%1$s IS NOT DISTINCT FROM y.%1$s".formatted(stored(key)))
                        .collect(joining())
                + " WHERE x.place IS NULL OR y.place IS NULL" + (values.isEmpty() ? "" : " OR " + changed + " <> ''")
                + " ORDER BY d, x.place, y.place";
    }

    private List<Column> columns(List<Shared> keys, List<Shared> values) {
        List<Column> columns = new ArrayList<>(List.of(new Column("difference", "string")));
        keys.forEach(key -> columns.add(new Column(key.name(), typeOf(key))));
        if (!values.isEmpty()) {
            columns.add(new Column("changed", "string"));
        }
        for (Shared value : values) {
            columns.add(new Column(value.name() + " (A)", typeOf(value)));
            columns.add(new Column(value.name() + " (B)", typeOf(value)));
        }
        return Column.withDistinctNames(columns);
    }

    /** Text, unless one type holds the values of both. */
    private String typeOf(Shared column) {
        Column ofA = a.columns().get(column.inA());
        Column ofB = b.columns().get(column.inB());
        if (ofA.kind() == Column.Kind.INTEGER && ofB.kind() == Column.Kind.INTEGER) {
            return ofA.equals(ofB) ? ofA.type() : "bigint";
        }
        return ofA.type().equals(ofB.type()) ? ofA.type() : "string";
    }

    private static ResultStore fetch(ScratchDb db, List<Column> columns, Home home) throws IOException {
        ResultStore rows = new ResultStore(home, ResultStore.MAX_ROWS);
        try {
            rows.start(columns);
            db.run("FROM differences", RowSink.of(texts -> {}, rows));
            rows.finish(true);
            return rows;
        } catch (RuntimeException e) {
            rows.release();
            throw e;
        }
    }
}
