package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.engine.duckdb.DuckDbSql;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A text file that looks as if it has nothing but rows below its header. DuckDB reads those many times faster than {@link TableBody}.
 * Its reader overlooks some faults, such as surplus empty fields, so its rows must be checked against {@link #countRows}. If anything
 * is amiss, the file is read again line by line.
 */
public final class PlainCsv {
    /** In bytes: small enough that a count within a block fits into one byte. */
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
                    ? options.decimalMark() == DecimalMark.POINT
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
        if (!new FootnoteFinder(header).isRow(last) || TotalsFinder.couldBe(last, header)) {
            return Optional.empty();
        }
        int emptyLines = end.substring(filled.length()).replaceAll("[^\n]", "").length();
        return Optional.of(new PlainCsv(csv, header, emptyLines));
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
        int inARow = header.width() - 1;
        return tally.separators() > 0 && tally.separators() % inARow == 0 ? tally.separators() / inARow : -1;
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
                        if (inBody && !quoted && bytes[i] == '"' && i > 0 && isPadding(bytes[i - 1])) {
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

    private boolean isPadding(byte character) {
        return character == ' ' || (character == '\t' && csv.separator() != '\t');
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
    boolean copyInto(RawRows raw, int index, List<RawColumn> columns) throws IOException {
        Tally tally = tally(raw.progress);
        long rows = rowsOf(tally);
        if (rows != tally.lineEnds() - emptyLinesAtEnd + 2 - header.bodyFrom()) {
            return false;
        }

        long shift = header.bodyFrom() - raw.stored;
        String values = SqlList.numbered(
                columns.size(), i -> "c" + i + " AS " + columns.get(i).sql());
        String reading = reading(Collections.nCopies(columns.size(), "VARCHAR"), List.of());
        raw.db.execute("BEGIN");
        boolean whole = false;
        try {
            raw.db.execute(
                    "INSERT INTO %s BY NAME SELECT %d AS file, %d AS line_shift, %s FROM read_csv(%s, %s) WHERE %s"
                            .formatted(RawRows.TABLE, index, shift, values, path(), reading, rowCheck()));
            whole = raw.count("file = " + index) == rows;
        } catch (Failure notPlain) {
            raw.progress.log("Reading " + name() + " line by line");
        } finally {
            String ending = whole ? "COMMIT" : "ROLLBACK";
            raw.progress.shielded(() -> raw.db.execute(ending));
        }
        raw.stored += whole ? rows : 0;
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
        List<String> likely = missing.stream()
                .filter(word -> csv.start().contains(csv.separator() + word) || word.matches("(?s).*\\d.*"))
                .toList();
        return """
                auto_detect = false, header = false, skip = %d, delim = %s, new_line = '%s', quote = '"', escape = '"', hive_partitioning = false,
                compression = 'uncompressed', allow_quoted_nulls = %s, nullstr = %s, columns = {%s}""".formatted(
                        header.bodyFrom() - 1,
                        DUCKDB.quoteLiteral(String.valueOf(csv.separator())),
                        csv.start().contains("\r\n") ? "\\r\\n" : "\\n",
                        csv.quotesEverything(),
                        SqlList.literal(TypeConverter.withEmptyText(likely)),
                        SqlList.numbered(types.size(), i -> "c" + i + ": '" + types.get(i) + "'"));
    }

    /** Fails the query on an empty row or a repeated header, which {@link TableBody} skips and reports. Most rows pass at the first column. */
    String rowCheck() {
        StringBuilder startsNoHeader = new StringBuilder("c0::VARCHAR > '!'");
        List<String> noRows = new ArrayList<>(List.of(""));
        for (SourceLine line : header.lines()) {
            if (line.has(0)) {
                startsNoHeader.append(" AND NOT prefix(c0::VARCHAR, " + DUCKDB.quoteLiteral(line.cell(0)) + ")");
            }
            noRows.add(line.text("").replaceAll("\\s", ""));
        }
        String all = SqlList.numbered(header.width(), i -> "c" + i);
        return "CASE WHEN %s THEN true WHEN regexp_replace(concat(%s), '\\s', '', 'g') NOT IN (%s) THEN true ELSE error('not a row') END"
                .formatted(startsNoHeader, all, SqlList.of(noRows, DUCKDB::quoteLiteral));
    }
}
