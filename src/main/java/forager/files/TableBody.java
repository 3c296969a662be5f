package forager.files;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.engine.duckdb.DuckDbSql;
import forager.files.Ambiguity.Choice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over the lines below a header, which sorts them into rows, broken rows, and what is no part of the table. */
final class TableBody {
    /** The notes below a table are looked for among this many lines. */
    private static final int TAIL_LINES = 400;

    private static final int PREVIEWED_CELLS = 1_000_000;

    private final RawRows raw;
    private final DataFile file;
    private final int index;
    private final Header header;
    private final List<RawColumn> columns;
    private final String separator;

    /** Each line goes here with its number and its problem, in a dialect that DuckDB cannot misread. */
    private final Path csv;

    private final List<String> notes = new ArrayList<>();
    private final List<String> repeatedHeaders = new ArrayList<>();
    private List<SourceLine> possibleTotals = List.of();
    private long lastRowAboveGap;
    private @Nullable SourceLine previous;
    private long linesSinceGap = TAIL_LINES;
    private long rows;
    private long emptyRows;
    private long brokenRows;
    private long longestLine;
    private boolean rowsInsideCell;

    TableBody(
            RawRows raw, DataFile file, int index, Header header, List<RawColumn> columns, String separator, Path csv) {
        this.raw = raw;
        this.file = file;
        this.index = index;
        this.header = header;
        this.columns = columns;
        this.separator = separator;
        this.csv = csv;
    }

    TableBody read(LineSource source) throws IOException {
        long lastLine = raw.options.lastLine();
        long limit = raw.preview
                ? header.bodyFrom() + Math.min(RawRows.PREVIEWED_ROWS, PREVIEWED_CELLS / header.width())
                : Long.MAX_VALUE;
        boolean everyLineIsARow = source instanceof CsvLines text && text.isFromHive();
        Deque<SourceLine> tail = new ArrayDeque<>();
        try (CsvWriter out = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(csv)) {
            if (header.bodyFrom() <= lastLine && header.hasRows()) {
                source.read(header.bodyFrom(), line -> {
                    raw.progress.checkCancelled();
                    if (line.number() > lastLine) {
                        return false;
                    }
                    // In a file of one column, "" is a value.
                    boolean isEmptyText =
                            header.width() == 1 && "".equals(line.cells().get(0));
                    if (line.reach() > 0 || everyLineIsARow || isEmptyText) {
                        tail.add(line);
                    } else if (line.size() > 1 || header.width() == 1) {
                        emptyRows++;
                        mark(line, FileOutline.Role.SKIPPED);
                    }
                    if (tail.size() > TAIL_LINES) {
                        write(tail.remove(), out);
                    }
                    return line.number() < Math.min(lastLine, limit);
                });
            }
            List<SourceLine> last = List.copyOf(tail);
            boolean endIsOpen = !raw.options.has(ReadOption.LAST_LINE)
                    && !everyLineIsARow
                    && !last.isEmpty()
                    && last.get(last.size() - 1).number() < limit;
            int end = endIsOpen ? new FootnoteFinder(header).firstIn(last) : last.size();
            skip(last.subList(end, last.size()), "the notes below the table");
            if (endIsOpen && end > 0) {
                possibleTotals = TotalsFinder.candidates(last.subList(0, end), header);
            }
            last.subList(0, end).forEach(line -> write(line, out));
        }
        if (raw.options.has(ReadOption.LAST_LINE)) {
            List<SourceLine> below = new ArrayList<>();
            (source instanceof CsvLines text ? text.withoutQuotes() : source)
                    .read(lastLine + 1, line -> line.reach() == 0 || (below.add(line) && below.size() < TAIL_LINES));
            if (raw.files.files().size() > 1
                    && below.stream().filter(new FootnoteFinder(header)::isRow).count() > 1) {
                throw new Failure(
                        "there are rows below line " + lastLine
                                + ", which was given as the last for all the files. Import files of different lengths one by one.");
            }
            skip(below, below.size() < TAIL_LINES ? "below the last line" : "and all that follow");
        }
        return this;
    }

    private void write(SourceLine line, CsvWriter out) {
        linesSinceGap++;
        if (previous != null && line.number() > previous.number() + 1 && !line.follows(previous)) {
            linesSinceGap = 0;
            if (previous.filled() > 1) {
                lastRowAboveGap = previous.number() - (TotalsFinder.isLabelled(previous) ? 1 : 0);
            }
        }
        previous = line;
        if (header.isRepeatedBy(line)) {
            repeatedHeaders.add("line " + line.number());
            mark(line, FileOutline.Role.SKIPPED);
            return;
        }
        if (startsAnotherTable(line)) {
            throw new Ambiguity(
                    "line " + line.number() + " looks like the header of another table.",
                    new Choice("read the table above it", ReadOption.LAST_LINE, lastRowAboveGap),
                    new Choice("start there", ReadOption.HEADER_LINE, line.number()));
        }
        boolean fits = line.size() == header.width()
                || (line.size() > header.width()
                        && line.reach() <= header.width()
                        && header.rows().isUnshifted(line));
        @Nullable String[] fields = new String[2 + header.width()];
        fields[0] = String.valueOf(line.number());
        long length = 0;
        for (int column = 0; fits && column < header.width(); column++) {
            String cell = line.cells().get(column);
            if (cell != null) {
                fields[2 + column] = line.numbers().get(column) ? cell.replace('.', DecimalMark.STORED) : cell;
                length += cell.length() + 3;
                rowsInsideCell |= cell.contains(separator) && cell.lines().count() > 1;
            }
        }
        if (fits) {
            rows++;
        } else {
            brokenRows++;
            String text = line.text(separator);
            length = text.length();
            rowsInsideCell |= text.lines().count() > 1;
            fields[1] = line.size() < header.width()
                    ? "it has too few fields, and may have been cut off"
                    : "it has more fields than the header";
            fields[2] = text;
        }
        longestLine = Math.max(longestLine, length);
        mark(line, fits ? FileOutline.Role.ROW : FileOutline.Role.BROKEN);
        out.writeRecord(fields);
    }

    /** Headings just below an empty line, with some sign that they are not a row of odd values. */
    private boolean startsAnotherTable(SourceLine line) {
        if (linesSinceGap >= 4 || lastRowAboveGap == 0 || raw.options.has(ReadOption.LAST_LINE)) {
            return false;
        }
        RowPattern pattern = header.rows();
        boolean hasTitle = linesSinceGap > 0;
        return line.filled() > 1
                && pattern.headsEveryValue(line)
                && (hasTitle
                        || RowPattern.hasUsualHeading(line)
                        || pattern.isSeries(line)
                        || header.headings().get(0).equals(line.cell(0))
                        || pattern.typedCount() > 2);
    }

    private void mark(SourceLine line, FileOutline.Role role) {
        if (raw.preview) {
            raw.outline.mark(line.number(), role);
        }
    }

    private void skip(List<SourceLine> lines, String what) {
        lines.forEach(line -> mark(line, FileOutline.Role.SKIPPED));
        SourceLine.skipped(lines, file, what).ifPresent(notes::add);
    }

    /** Whether a pair of quotes encloses what could as well be rows of their own. */
    boolean hasRowsInsideCell() {
        return rowsInsideCell;
    }

    boolean isRectangular() {
        return brokenRows == 0;
    }

    TableBody noting(String howItWasRead) {
        notes.add("In " + file.name() + ", " + howItWasRead);
        return this;
    }

    void store() {
        long bytes = 2_000_000 + 4 * longestLine;
        String types = SqlList.of(columns, column -> column.sql() + ": 'VARCHAR'");
        String lines =
                "read_csv(%s, auto_detect = false, header = false, delim = ',', quote = '\"', escape = '\"', new_line = '\\n', hive_partitioning = false, allow_quoted_nulls = false, max_line_size = %d, columns = {line: 'BIGINT', problem: 'VARCHAR', %s})"
                        .formatted(DuckDbSql.fileToRead(csv), bytes, types);
        raw.stored += rows;
        if (rows > 0) {
            raw.db.execute("INSERT INTO " + RawRows.TABLE + " BY NAME SELECT " + index
                    + " AS file, * EXCLUDE (problem) FROM " + lines + " WHERE problem IS NULL");
        }
        if (brokenRows > 0) {
            raw.badRows.add("SELECT " + index + ", line, problem, "
                    + columns.get(0).sql() + ", false FROM " + lines + " WHERE problem IS NOT NULL");
        }
        long firstTotal = possibleTotals.isEmpty() ? 0 : possibleTotals.get(0).number();
        String above = "file = " + index + " AND line < " + firstTotal;
        if (firstTotal > 0 && new TotalsFinder(raw, columns).areTotals(possibleTotals, above)) {
            for (String table : List.of(RawRows.TABLE, "bad_rows")) {
                raw.db.execute("DELETE FROM " + table + " WHERE file = " + index + " AND line >= " + firstTotal);
            }
            skip(possibleTotals, "the total of the rows above");
        }
        if (!repeatedHeaders.isEmpty()) {
            notes.add("Skipped the header where " + file.name() + " repeats it: " + Quantities.some(repeatedHeaders)
                    + ".");
        }
        if (emptyRows > 0) {
            notes.add("Skipped " + Quantities.count(emptyRows, "empty row") + " of " + file.name() + ".");
        }
        raw.notes.addAll(notes);
    }
}
