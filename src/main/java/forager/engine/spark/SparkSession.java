package forager.engine.spark;

import static forager.engine.Dialects.SPARK;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.engine.Catalog;
import forager.engine.Table;
import forager.engine.TableWriter;
import forager.engine.hs2.ServerLink;
import forager.engine.metastore.MetastoreSession;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spark's own text of a nested value does not escape what is inside. So a query that has one is asked for again, with that as JSON. */
final class SparkSession extends MetastoreSession {
    private static final String JSON_OPTIONS =
            "map('ignoreNullFields', 'false', 'timestampFormat', '%1$s', 'timestampNTZFormat', '%1$s')"
                    .formatted("yyyy-MM-dd HH:mm:ss.SSSSSS");

    SparkSession(ServerLink link) {
        super(link);
    }

    @Override
    public SqlDialect dialect() {
        return SPARK;
    }

    @Override
    public void run(String sql, RowSink sink) {
        warnOfStaleTables(sql);
        SqlStatement statement = SqlStatement.of(sql, SPARK);
        boolean repeatable = statement.isQuery() && statement.kind() == StatementKind.READ;
        AtomicBoolean nested = new AtomicBoolean();
        send(
                sql,
                RowSink.of(
                        columns -> {
                            nested.set(repeatable && Table.Scan.hasNested(columns));
                            // Spark gives a statement that has no rows one empty column.
                            if (!nested.get() && !statement.cannotGiveRows()) {
                                sink.start(columns.stream()
                                        .map(column -> column.kind() == Column.Kind.NESTED
                                                ? new Column(column.name(), "string")
                                                : column)
                                        .toList());
                            }
                        },
                        row -> !nested.get() && !statement.cannotGiveRows() && sink.accept(row)));
        if (nested.get()) {
            List<Column> columns = query("DESCRIBE QUERY " + sql).rows().stream()
                    .map(row -> new Column(row.text(0), row.text(1)))
                    .toList();
            run(sql, Column.withDistinctNames(columns), sink);
        }
    }

    @Override
    public void run(String query, List<Column> columns, RowSink sink) {
        warnOfStaleTables(query);
        if (!Table.Scan.hasNested(columns)) {
            send(query, RowSink.of(sent -> sink.start(columns), sink));
            return;
        }
        String names = IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).collect(joining(", "));
        String values = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).kind() == Column.Kind.NESTED
                        ? "to_json(c" + i + ", " + JSON_OPTIONS + ")"
                        : "c" + i)
                .collect(joining(", "));
        List<DataType> types = columns.stream().map(Column::dataType).toList();
        int[] withTimes = IntStream.range(0, types.size())
                .filter(i -> !(types.get(i) instanceof DataType.Scalar)
                        && types.get(i).has(Column.Kind.TIMESTAMP))
                .toArray();
        send(
                "SELECT " + values + " FROM (\n" + query + "\n) forager_rows (" + names + ")",
                RowSink.of(sent -> sink.start(columns), row -> {
                    @Nullable Object[] sent = row.values().toArray();
                    for (int i : withTimes) {
                        sent[i] = sent[i] == null ? null : SparkJson.withShortTimes(row.text(i), types.get(i));
                    }
                    return sink.accept(Row.of(sent));
                }));
    }

    private void send(String sql, RowSink sink) {
        link.send(!link.server().isUsers() && WallClock.existsIn(link.version()) ? WallClock.in(sql) : sql, sink);
    }

    @Override
    public boolean hasVariable(String name) {
        // Only SELECT's substitution knows the prefixes, such as env:. It makes an unknown name empty, or leaves it.
        String value =
                row("SELECT '${" + name.replaceAll("[^\\w.:-]", "") + "}'").text(0);
        return !value.isEmpty() && !value.startsWith("${");
    }

    @Override
    public Catalog catalog() {
        return new SparkCatalog(this);
    }

    @Override
    public TableWriter writer() {
        return new SparkWriter(this, link);
    }
}
