package forager.present.results;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.data.RowSource;
import forager.core.home.Home;
import forager.core.job.Progress;
import forager.engine.duckdb.Appender;
import forager.engine.duckdb.ScratchDb;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A result in a DuckDB of its own, which spills to disk. Other threads can read it while it fills. Every value is kept as
 * its text, which holds whatever either warehouse can send.
 */
public final class ResultStore implements RowSink, Rows {
    public static final int MAX_ROWS = 10_000_000;
    private static final String MEMORY = "768MB";
    private static final String TABLE = "fetched";
    private static final long SHOWN_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private final ScratchDb db;
    private final Appender appender;
    private final int limit;
    private final AtomicInteger arrangements = new AtomicInteger();
    private volatile List<Column> columns = List.of();
    private volatile int size;
    private volatile boolean cutOff;
    private int taken;
    private long shownNanos = System.nanoTime();
    private boolean filled;

    /** @param limit the most rows that it takes */
    public ResultStore(Home home, int limit) throws IOException {
        this.limit = limit;

        // No job's cancel may stop the rows that have arrived from being kept.
        this.db = ScratchDb.open(home, MEMORY, new Progress());
        this.appender = db.append(TABLE);
    }

    /** Sorts and filters rows that are in memory just as stored ones are. */
    public static Rows arrange(Home home, Result result, SortAndFilter sortAndFilter, Progress progress)
            throws IOException {
        ResultStore store = new ResultStore(home, Integer.MAX_VALUE);
        try {
            result.sendTo(store);
            store.finish(true);
            Rows arranged = store.arrange(sortAndFilter, progress);
            return new InMemory(result.columns(), arranged.read(0, arranged.size(), progress));
        } finally {
            store.release();
        }
    }

    static String stored(int column) {
        return "c" + column;
    }

    @Override
    public synchronized void start(List<Column> resultColumns) {
        appender.start(IntStream.range(0, resultColumns.size())
                .mapToObj(i -> new Column(stored(i), "string"))
                .toList());
        columns = resultColumns;
    }

    @Override
    public synchronized boolean accept(Row row) {
        if (filled || taken == limit) {
            cutOff = true;
            return false;
        }
        @Nullable Object[] texts = new Object[columns.size()];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = row.textOrNull(i);
        }
        appender.accept(Row.of(texts));
        taken++;
        if (System.nanoTime() - shownNanos > SHOWN_EVERY_NANOS) {
            show();
        }
        return true;
    }

    private void show() {
        appender.flush();
        size = taken;
        shownNanos = System.nanoTime();
    }

    /** @param whole false if the fetch was stopped */
    public synchronized void finish(boolean whole) {
        cutOff |= !whole;
        filled = true;
        if (!columns.isEmpty()) {
            show();
        }
    }

    /** Whether the statement had more rows than these, or may have had. */
    public boolean isCutOff() {
        return cutOff;
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public List<Row> read(int from, int count, Progress progress) {
        return read(TABLE, from, count, progress);
    }

    @Override
    public void send(List<Integer> wanted, int from, int count, RowSink sink, Progress progress) {
        send(wanted, range(TABLE, from, count), sink, progress);
    }

    private static String range(String table, int from, int count) {
        return table + " WHERE rowid >= " + from + " AND rowid < " + ((long) from + count);
    }

    private List<Row> read(String table, int from, int count, Progress progress) {
        Result.Collector rows = new Result.Collector(count);
        send(IntStream.range(0, columns.size()).boxed().toList(), range(table, from, count), rows, progress);
        return rows.result().rows();
    }

    /** Some of the columns, of every row, as fetched. It can be sent again and again. */
    public RowSource source(List<Column> wanted, Progress progress) {
        return source(wanted, SortAndFilter.NONE, progress);
    }

    /** The same, sorted and filtered. */
    public RowSource source(List<Column> wanted, SortAndFilter arrangement, Progress progress) {
        return sink -> send(
                wanted.stream().map(columns::indexOf).toList(), TABLE + arrangement.toSql(columns), sink, progress);
    }

    private void send(List<Integer> indexes, String from, RowSink sink, Progress progress) {
        List<Column> wanted = indexes.stream().map(columns::get).toList();
        List<Column.Kind> kinds = wanted.stream().map(Column::kind).toList();
        String select = indexes.stream().map(ResultStore::stored).collect(joining(", ", "SELECT ", " FROM " + from));
        try (ScratchDb reader = db.another(progress)) {
            reader.run(
                    select,
                    RowSink.of(stored -> sink.start(wanted), texts -> sink.accept(Row.parse(kinds, texts.values()))));
        }
    }

    /** A copy of the rows so far, filtered and sorted, for the caller to release. */
    public Rows arrange(SortAndFilter sortAndFilter, Progress progress) {
        String table = DUCKDB.quoteIdentifier("arranged" + arrangements.incrementAndGet());
        try (ScratchDb session = db.another(progress)) {
            session.execute("CREATE TABLE " + table + " AS SELECT * FROM " + TABLE + sortAndFilter.toSql(columns));
            int count = (int) session.count(table);
            return new Rows() {
                @Override
                public List<Column> columns() {
                    return columns;
                }

                @Override
                public int size() {
                    return count;
                }

                @Override
                public List<Row> read(int from, int wanted, Progress reading) {
                    return ResultStore.this.read(table, from, wanted, reading);
                }

                @Override
                public void send(List<Integer> indexes, int from, int wanted, RowSink sink, Progress reading) {
                    ResultStore.this.send(indexes, range(table, from, wanted), sink, reading);
                }

                @Override
                public void release() {
                    try (ScratchDb dropping = db.another(new Progress())) {
                        dropping.execute("DROP TABLE " + table);
                    }
                }
            };
        }
    }

    @Override
    public synchronized void release() {
        filled = true;
        try (db) {
            appender.close();
        }
    }
}
