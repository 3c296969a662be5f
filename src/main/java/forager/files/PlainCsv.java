package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A text file that looks as if it has nothing but rows below its header. DuckDB reads those many times faster than {@link TableBody}.
 * Its reader overlooks some faults, such as surplus empty fields, so its rows must be checked against {@link #countRows}. If anything
 * is amiss, the file is read again line by line.
 */
public final class PlainCsv {
    /** No count in a block is over 255. */
    private static final int BLOCK = 248;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());
    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f * ONES;

    private final CsvLines csv;
    private final Header header;
    private final long emptyLinesAtEnd;

    private record Tally(long separators, long lineEnds) {}

    private PlainCsv(CsvLines csv, Header header, long emptyLinesAtEnd) {
        this.csv = csv;
        this.header = header;
        this.emptyLinesAtEnd = emptyLinesAtEnd;
    }

    /** Empty too where the numbers could have a decimal comma, or the header is at fault. */
    public static Optional<PlainCsv> withPlainNumbers(DataFile file, ReadOptions options, KnownColumns known)
            throws IOException {
        try {
            CsvLines csv = CsvLines.of(file, options);
            boolean points = options.has(ReadOption.DECIMAL)
                    ? options.get(ReadOption.DECIMAL).equals("point")
                    : csv.separator() != ';';
            return points ? of(csv, HeaderFinder.find(csv, options, Optional.of(known))) : Optional.empty();
        } catch (Failure e) {
            return Optional.empty();
        }
    }

    static Optional<PlainCsv> of(CsvLines csv, Header header) throws IOException {
        TextFile text = csv.text();
        if (!text.isPlainUtf8()
                || csv.quoting() != CsvLines.Quoting.DOUBLE
                || csv.isFromHive()
                || text.options().has(ReadOption.LAST_LINE)
                || header.width() < 2
                || !header.hasRows()
                || !csv.start().contains("\n")) {
            return Optional.empty();
        }
        ByteBuffer bytes = ByteBuffer.allocate(1 << 16);
        try (FileChannel in = FileChannel.open(text.file().path())) {
            in.read(bytes, Math.max(0, in.size() - bytes.capacity()));
        }
        String end = UTF_8.decode(bytes.flip()).toString();
        String filled = end.stripTrailing();
        int lineStart = filled.lastIndexOf('\n') + 1;
        SourceLine last = csv.parse(end.substring(lineStart).lines().findFirst().orElse(""));
        return new FootnoteFinder(header).isRow(last) && !TotalsFinder.couldBe(last, header)
                ? Optional.of(new PlainCsv(
                        csv,
                        header,
                        end.substring(filled.length())
                                .chars()
                                .filter(c -> c == '\n')
                                .count()))
                : Optional.empty();
    }

    public List<String> headings() {
        return header.headings();
    }

    public List<String> notes() {
        return header.notes(csv.text().file());
    }

    /** From the separators in its bytes; negative if they make no whole number of rows. */
    public long countRows(Progress progress) throws IOException {
        return rowsOf(tally(progress));
    }

    private long rowsOf(Tally tally) {
        return tally.separators() > 0 && tally.separators() % (header.width() - 1) == 0
                ? tally.separators() / (header.width() - 1)
                : -1;
    }

    /** Tabs count inside quotes too, since those may be stray quotes that have swallowed rows. */
    private Tally tally(Progress progress) throws IOException {
        long separators = 0;
        long lineEnds = 0;
        boolean quoted = false;
        char separator = csv.separator();
        byte[] bytes = new byte[1 << 18];
        try (InputStream in = csv.text().file().open()) {
            for (int read = in.read(bytes); read > 0; read = in.read(bytes)) {
                progress.checkCancelled();
                for (int from = 0; from < read; from += BLOCK) {
                    if (lineEnds >= header.bodyFrom() - 1
                            && !quoted
                            && from + BLOCK <= read
                            && count(bytes, from, '"') == 0) {
                        separators += count(bytes, from, separator);
                        lineEnds += count(bytes, from, '\n');
                        continue;
                    }
                    for (int i = from; i < Math.min(read, from + BLOCK); i++) {
                        boolean inBody = lineEnds >= header.bodyFrom() - 1;
                        // The two readers differ on quotes that follow a space.
                        if (inBody
                                && !quoted
                                && bytes[i] == '"'
                                && i > 0
                                && (bytes[i - 1] == ' ' || (bytes[i - 1] == '\t' && separator != '\t'))) {
                            return new Tally(0, 0);
                        }
                        quoted ^= inBody && bytes[i] == '"' && separator != '\t';
                        separators += inBody && !quoted && bytes[i] == separator ? 1 : 0;
                        lineEnds += bytes[i] == '\n' ? 1 : 0;
                    }
                }
            }
        }
        return new Tally(separators, lineEnds);
    }

    /** In one block, eight bytes at a time: each byte of the sum counts its own place. */
    private static int count(byte[] bytes, int from, char wanted) {
        long sum = 0;
        for (int i = 0; i < BLOCK; i += Long.BYTES) {
            long different = (long) WORDS.get(bytes, from + i) ^ (wanted * ONES);
            sum += ~(((different & LOW_BITS) + LOW_BITS) | different | LOW_BITS) >>> 7;
        }
        return (int) ((sum * ONES) >>> 56);
    }

    /** Returns false, with nothing copied, unless each line turns out to be one row. */
    boolean copyInto(RawRows staging, int index, List<RawColumn> columns) throws IOException {
        Tally tally = tally(staging.progress);
        long rows = rowsOf(tally);
        if (rows != tally.lineEnds() - emptyLinesAtEnd + 2 - header.bodyFrom()) {
            return false;
        }
        ScratchDb engine = staging.engine;
        long shift = header.bodyFrom() - staging.stored;
        String values = IntStream.range(0, columns.size())
                .mapToObj(i -> "c" + i + " AS " + columns.get(i).sql())
                .collect(joining(", "));
        engine.execute("BEGIN");
        boolean whole = false;
        try {
            engine.execute(
                    "INSERT INTO %s BY NAME SELECT %d AS file, %d AS line_shift, %s FROM read_csv(%s, %s) WHERE %s"
                            .formatted(
                                    RawRows.TABLE,
                                    index,
                                    shift,
                                    values,
                                    path(),
                                    reading(Collections.nCopies(columns.size(), "VARCHAR"), List.of()),
                                    rowCheck()));
            whole = staging.count("file = " + index) == rows;
        } catch (Failure notPlain) {
            staging.progress.log("Reading " + name() + " line by line");
        } finally {
            String ending = whole ? "COMMIT" : "ROLLBACK";
            staging.progress.shielded(() -> engine.execute(ending));
        }
        staging.stored += whole ? rows : 0;
        return whole;
    }

    public String name() {
        return csv.text().file().name();
    }

    ReadOptions options() {
        return csv.text().options();
    }

    boolean trims() {
        return options().has(ReadOption.TRIM) || header.isPadded();
    }

    String path() {
        return DuckDbSql.fileToRead(csv.text().file().path());
    }

    /**
     * The options of read_csv. The columns are c0, c1 and so on.
     *
     * @param missing each costs time, so a word that the file's start lacks is left out, unless it could pass for a number
     */
    String reading(List<String> types, List<String> missing) {
        return """
                auto_detect = false, header = false, skip = %d, delim = %s, new_line = '%s', quote = '"', escape = '"', hive_partitioning = false,
                compression = 'uncompressed', allow_quoted_nulls = %s, nullstr = [%s],  columns = {%s}""".formatted(
                        header.bodyFrom() - 1,
                        DUCKDB.quoteLiteral(String.valueOf(csv.separator())),
                        csv.start().contains("\r\n") ? "\\r\\n" : "\\n",
                        csv.quotesEverything(),
                        Stream.concat(
                                        Stream.of(""),
                                        missing.stream()
                                                .filter(word -> csv.start().contains(csv.separator() + word)
                                                        || word.matches("(?s).*\\d.*")))
                                .map(DUCKDB::quoteLiteral)
                                .collect(joining(", ")),
                        IntStream.range(0, types.size())
                                .mapToObj(i -> "c" + i + ": '" + types.get(i) + "'")
                                .collect(joining(", ")));
    }

    /** Fails the query on an empty row or a repeated header, which {@link TableBody} skips and reports. Most rows pass at the first column. */
    String rowCheck() {
        String all = IntStream.range(0, header.width()).mapToObj(i -> "c" + i).collect(joining(", "));
        return "CASE WHEN c0::VARCHAR > '!'%s THEN true WHEN regexp_replace(concat(%s), '\\s', '', 'g') NOT IN (''%s) THEN true ELSE error('not a row') END"
                .formatted(
                        header.lines().stream()
                                .filter(line -> line.has(0))
                                .map(line -> " AND NOT prefix(c0::VARCHAR, " + DUCKDB.quoteLiteral(line.cell(0)) + ")")
                                .collect(joining()),
                        all,
                        header.lines().stream()
                                .map(line ->
                                        ", " + DUCKDB.quoteLiteral(line.text("").replaceAll("\\s", "")))
                                .collect(joining()));
    }
}
