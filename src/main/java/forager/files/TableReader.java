package forager.files;

import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.files.Ambiguity.Choice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads the table inside each text file or sheet into {@link RawRows}, as text. */
final class TableReader {
    /** Below this, reading each line in Java takes no longer than starting DuckDB's reader. */
    private static final long LARGE_FILE = 1 << 18;

    private static final String PLAIN_QUOTES = "quotes were read as plain text.";

    private final RawRows raw;
    private final ReadOptions options;
    private final Optional<KnownColumns> known;
    private final Map<String, RawColumn> columns = new LinkedHashMap<>();
    private final Set<String> unnamed = new HashSet<>();
    private int index;

    TableReader(RawRows raw, Optional<KnownColumns> known) {
        this.raw = raw;
        this.options = raw.options;
        this.known = known;
    }

    void read() throws IOException {
        raw.files.forEach(raw.progress, file -> {
            try (ScratchFolder scratch =
                    new ScratchFolder(Files.createDirectory(raw.db.folder().file("file")))) {
                // A preview needs only the start of a gzipped file.
                DataFile plain = raw.preview ? file : file.unpacked(scratch, raw.progress);
                if (raw.files.type() == FileType.WORKBOOK) {
                    readSheet(plain, scratch.file("rows.csv"));
                } else {
                    readText(plain, scratch.file("rows.csv"));
                }
            } catch (Failure e) {
                throw file.inThisFile(e);
            }
            index++;
        });
        for (RawColumn column : columns.values()) {
            if (!unnamed.contains(column.name()) || raw.count("trim(" + column.sql() + ") <> ''") > 0) {
                raw.columns.add(column);
            }
        }
    }

    private void readSheet(DataFile file, Path copy) throws IOException {
        try (Workbook book = WorkbookFile.open(file.path(), raw.progress)) {
            if (raw.preview) {
                raw.outline.sheets = book.sheetNames();
            }
            Sheet sheet = chooseSheet(book);
            if (!options.has(ReadOption.SHEET) && !sheet.otherFilled().isEmpty()) {
                raw.notes.add("Only the sheet " + sheet.name() + " of " + file.name() + " was read. "
                        + ReadAdvice.OTHER_SHEET + " for " + Quantities.some(sheet.otherFilled()) + ".");
            }
            if (sheet.filledDown() > 0) {
                raw.notes.add("In " + file.name()
                        + ", a cell that is merged across rows gives its value to each of them. To leave the lower rows empty, "
                        + ReadAdvice.NO_FILL + ".");
            }
            outline(sheet);
            Header header = HeaderFinder.find(sheet, options, known);
            List<RawColumn> own = columnsOf(header, file, RawColumn.Source.CELLS);
            new TableBody(raw, file, index, header, own, ",", copy).read(sheet).store();
        }
    }

    /** The one that is named, or else the first with a table, since a report often starts with a cover and its contents. */
    private Sheet chooseSheet(Workbook book) throws IOException {
        Sheet first = Sheet.of(book, options, raw.progress);
        if (options.has(ReadOption.SHEET) || first.otherFilled().isEmpty() || HeaderFinder.hasTable(first, known)) {
            return first;
        }
        for (String name : first.otherFilled()) {
            Sheet other = Sheet.of(book, options.with(ReadOption.SHEET, name), raw.progress);
            if (!other.isHidden() && HeaderFinder.hasTable(other, known)) {
                return other;
            }
        }
        return first;
    }

    private void readText(DataFile file, Path copy) throws IOException {
        CsvLines csv = CsvLines.of(file, options);
        outline(csv.with(CsvLines.NO_SEPARATOR, CsvLines.Quoting.NONE));
        Header header = HeaderFinder.find(csv, options, known);
        if (!options.has(ReadOption.SEPARATOR)) {
            // A tab in every line is hardly ever part of a value.
            if (alsoSeparates('\t', csv, header)) {
                csv = csv.with('\t', csv.quoting());
                header = HeaderFinder.find(csv, options, known);
            }
            for (char other : new char[] {';', '|'}) {
                if (csv.separator() != '\t' && alsoSeparates(other, csv, header)) {
                    throw new Ambiguity(
                            "the fields could be separated in two ways.", atEach(other), atEach(csv.separator()));
                }
            }
            if (header.width() == 1 && !csv.isFromHive()) {
                csv = csv.with(CsvLines.NO_SEPARATOR, csv.quoting());
            }
        }
        raw.separators.add(csv.separator());
        List<RawColumn> own = columnsOf(header, file, RawColumn.Source.TEXT);
        Optional<PlainCsv> plain =
                raw.preview || file.size() < LARGE_FILE ? Optional.empty() : PlainCsv.of(csv, header);
        if (plain.isEmpty() || !plain.get().copyInto(raw, index, own)) {
            body(csv, header, own, copy).store();
        }
    }

    private static Choice atEach(char separator) {
        return new Choice("at each " + separator, ReadOption.SEPARATOR, String.valueOf(separator));
    }

    /** The detector takes a comma where another separator would do as well for the header and the first rows. */
    private static boolean alsoSeparates(char other, CsvLines csv, Header header) {
        List<String> first = csv.start()
                .lines()
                .skip(header.lines().isEmpty() ? 0 : header.lines().get(0).number() - 1)
                .filter(line -> !line.isBlank())
                .limit(4)
                .toList();
        return other != csv.separator()
                && first.size() > 1
                && first.stream()
                        .allMatch(line -> line.replaceAll("\"[^\"]*\"", "").indexOf(other) >= 0);
    }

    /**
     * A file does not say how it quotes, so it is read in the way that fits all of it. Only between tabs, where many programs never
     * quote, is a stray quote taken for text.
     */
    private TableBody body(CsvLines csv, Header header, List<RawColumn> own, Path copy) throws IOException {
        String separator = String.valueOf(csv.separator());
        boolean open = !options.has(ReadOption.QUOTE) && csv.quoting() == CsvLines.Quoting.DOUBLE;
        Supplier<TableBody> fresh = () -> new TableBody(raw, csv.text().file(), index, header, own, separator, copy);

        try {
            TableBody body = fresh.get().read(csv);
            if (!open || !separator.equals("\t") || !body.hasRowsInsideCell()) {
                return body;
            }
            TableBody unquoted = fresh.get().read(csv.withoutQuotes());
            return unquoted.isRectangular()
                    ? unquoted.noting(PLAIN_QUOTES)
                    : fresh.get().read(csv);
        } catch (CsvLines.BadQuote fault) {
            if (!open) {
                throw fault;
            }
            try {
                CsvLines escaped = csv.with(csv.separator(), CsvLines.Quoting.BACKSLASH);
                return fresh.get().read(escaped).noting("\\\" was read as a quote inside a text.");
            } catch (CsvLines.BadQuote e) {
                fault.addSuppressed(e);
            }
            if (separator.equals("\t")) {
                TableBody unquoted = fresh.get().read(csv.withoutQuotes());
                if (unquoted.isRectangular()) {
                    return unquoted.noting(PLAIN_QUOTES);
                }
            }
            throw fault;
        }
    }

    private void outline(LineSource source) throws IOException {
        if (raw.preview) {
            raw.outline.read(source, RawRows.PREVIEWED_ROWS);
        }
    }

    /** The file's columns in its own order. The files of one table have the same, but for those without a name. */
    private List<RawColumn> columnsOf(Header header, DataFile file, RawColumn.Source source) {
        List<String> names =
                known.isPresent() ? known.get().names(header.headings()) : RawColumn.names(header.headings());
        Set<String> named = new LinkedHashSet<>();
        for (int i = 0; i < names.size(); i++) {
            if (header.lines().isEmpty() || !header.headings().get(i).isEmpty()) {
                named.add(names.get(i));
            }
        }
        List<RawColumn> own =
                names.stream().map(name -> new RawColumn(name, source)).toList();
        List<String> odd = Stream.concat(
                        columns.keySet().stream().filter(name -> !named.contains(name) && !unnamed.contains(name)),
                        named.stream().filter(name -> !columns.containsKey(name)))
                .toList();
        if (index == 0) {
            if (raw.files.bytes() > 64 << 20) {
                raw.db.makeRoomFor(own.size());
            }
            String texts = SqlList.of(own, column -> column.sql() + " VARCHAR");
            raw.db.execute(
                    "CREATE TABLE " + RawRows.TABLE + " (file INT, line BIGINT, line_shift BIGINT, " + texts + ")");
        } else if (!odd.isEmpty()) {
            throw RawColumn.mismatch(odd, raw.files.files().get(0).name());
        }
        for (RawColumn column : own) {
            if (columns.putIfAbsent(column.name(), column) == null && !named.contains(column.name())) {
                unnamed.add(column.name());
                raw.db.execute("ALTER TABLE " + RawRows.TABLE + " ADD IF NOT EXISTS " + column.sql() + " VARCHAR");
            }
        }
        raw.trims |= header.isPadded();
        raw.notes.addAll(header.notes(file));
        raw.outline.mark(0, FileOutline.Role.SKIPPED);
        header.lines().forEach(line -> raw.outline.mark(line.number(), FileOutline.Role.HEADER));
        raw.outline.mark(header.bodyFrom(), FileOutline.Role.ROW);
        return own;
    }
}
