package forager.files;

import static java.util.stream.Collectors.joining;

import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.io.IOException;
import java.nio.file.Files;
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
    /** Below this, reading each line in Java takes no longer than setting DuckDB's reader to it. */
    private static final long LARGE_FILE = 1 << 18;

    private final RawRows staging;
    private final ReadOptions options;
    private final Optional<KnownColumns> known;
    private final Map<String, RawColumn> columns = new LinkedHashMap<>();
    private final Set<String> unnamed = new HashSet<>();
    private int index;

    TableReader(RawRows staging, Optional<KnownColumns> known) {
        this.staging = staging;
        this.options = staging.options;
        this.known = known;
    }

    void read() throws IOException {
        staging.files.forEach(staging.progress, file -> {
            try (ScratchFolder scratch = new ScratchFolder(Files.createDirectory(staging.scratch.file("file")))) {
                // A preview needs only the start of a gzipped file.
                DataFile plain = staging.preview ? file : file.unpacked(scratch, staging.progress);
                if (staging.files.type() == FileType.WORKBOOK) {
                    readSheet(plain, scratch);
                } else {
                    readText(plain, scratch);
                }
            } catch (Failure e) {
                throw file.inThisFile(e);
            }
            index++;
        });
        for (RawColumn column : columns.values()) {
            if (!unnamed.contains(column.name()) || staging.count("trim(" + column.sql() + ") <> ''") > 0) {
                staging.columns.add(column);
            }
        }
    }

    private void readSheet(DataFile file, ScratchFolder scratch) throws IOException {
        if (staging.preview) {
            staging.outline.sheets = Sheet.namesIn(file.path());
        }
        try (Sheet sheet =
                options.has(ReadOption.SHEET) ? open(file, options.get(ReadOption.SHEET)) : firstWithTable(file)) {
            if (!options.has(ReadOption.SHEET) && !sheet.otherFilled().isEmpty()) {
                staging.notes.add("Only the sheet " + sheet.name() + " of " + file.name()
                        + " was read. Choose another (--sheet) for " + Quantities.some(sheet.otherFilled()) + ".");
            }
            if (sheet.filledDown() > 0) {
                staging.notes.add(
                        "In " + file.name()
                                + ", a cell that is merged across rows gives its value to each of them. To leave the lower rows empty, say so (--no-fill).");
            }
            outline(sheet);
            Header header = HeaderFinder.find(sheet, options, known);
            new TableBody(staging, file, index, header, columnsOf(header, file, RawColumn.Source.CELLS), ",", scratch)
                    .read(sheet)
                    .store();
        }
    }

    private Sheet open(DataFile file, String name) throws IOException {
        return Sheet.open(file.path(), name, !options.has(ReadOption.NO_FILL), staging.progress);
    }

    /** A report often starts with a cover, its contents and notes. If no sheet has a table, it is the first that has cells. */
    private Sheet firstWithTable(DataFile file) throws IOException {
        Sheet first = open(file, "");
        if (!first.otherFilled().isEmpty() && !HeaderFinder.hasTable(first, known)) {
            for (String name : first.otherFilled()) {
                Sheet other = open(file, name);
                if (!other.isHidden() && HeaderFinder.hasTable(other, known)) {
                    first.close();
                    return other;
                }
                other.close();
            }
        }
        return first;
    }

    private void readText(DataFile file, ScratchFolder scratch) throws IOException {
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
                            "the fields could be separated in two ways.",
                            new Ambiguity.Choice("at each " + other, ReadOption.SEPARATOR, "" + other),
                            new Ambiguity.Choice(
                                    "at each " + csv.separator(), ReadOption.SEPARATOR, "" + csv.separator()));
                }
            }
            if (header.width() == 1 && !csv.isFromHive()) {
                csv = csv.with(CsvLines.NO_SEPARATOR, csv.quoting());
            }
        }
        staging.separators.add(csv.separator());
        List<RawColumn> own = columnsOf(header, file, RawColumn.Source.TEXT);
        Optional<PlainCsv> plain =
                staging.preview || file.size() < LARGE_FILE ? Optional.empty() : PlainCsv.of(csv, header);
        if (plain.isEmpty() || !plain.get().copyInto(staging, index, own)) {
            body(csv, header, own, scratch).store();
        }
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
    private TableBody body(CsvLines csv, Header header, List<RawColumn> own, ScratchFolder scratch) throws IOException {
        String separator = String.valueOf(csv.separator());
        boolean open = !options.has(ReadOption.QUOTE) && csv.quoting() == CsvLines.Quoting.DOUBLE;
        Supplier<TableBody> fresh =
                () -> new TableBody(staging, csv.text().file(), index, header, own, separator, scratch);
        Failure fault;
        try {
            TableBody body = fresh.get().read(csv);
            if (!open || !separator.equals("\t") || !body.hasRowsInsideCell()) {
                return body;
            }
            TableBody unquoted = fresh.get().read(csv.withoutQuotes());
            return unquoted.isRectangular()
                    ? unquoted.noting("quotes were read as plain text.")
                    : fresh.get().read(csv);
        } catch (CsvLines.BadQuote e) {
            fault = e;
        }
        if (open) {
            try {
                return fresh.get()
                        .read(csv.with(csv.separator(), CsvLines.Quoting.BACKSLASH))
                        .noting("\\\" was read as a quote inside a text.");
            } catch (CsvLines.BadQuote e) {
                fault.addSuppressed(e);
            }
            if (separator.equals("\t")) {
                TableBody unquoted = fresh.get().read(csv.withoutQuotes());
                if (unquoted.isRectangular()) {
                    return unquoted.noting("quotes were read as plain text.");
                }
            }
        }
        throw fault;
    }

    private void outline(LineSource source) throws IOException {
        if (staging.preview) {
            staging.outline.read(source, RawRows.PREVIEWED_ROWS);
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
            if (staging.files.bytes() > 64 << 20) {
                staging.engine.makeRoomFor(own.size());
            }
            staging.engine.execute("CREATE TABLE " + RawRows.TABLE + " (file INT, line BIGINT, line_shift BIGINT"
                    + own.stream()
                            .map(column -> ", " + column.sql() + " VARCHAR")
                            .collect(joining()) + ")");
        } else if (!odd.isEmpty()) {
            throw new Failure("the columns are not those of "
                    + staging.files.files().get(0).name() + ": only one of the two has " + Quantities.some(odd)
                    + ". Import them into separate tables.");
        }
        for (RawColumn column : own) {
            if (columns.putIfAbsent(column.name(), column) == null && !named.contains(column.name())) {
                unnamed.add(column.name());
                staging.engine.execute(
                        "ALTER TABLE " + RawRows.TABLE + " ADD IF NOT EXISTS " + column.sql() + " VARCHAR");
            }
        }
        staging.trims |= header.isPadded();
        staging.notes.addAll(header.notes(file));
        staging.outline.mark(0, FileOutline.Role.SKIPPED);
        header.lines().forEach(line -> staging.outline.mark(line.number(), FileOutline.Role.HEADER));
        staging.outline.mark(header.bodyFrom(), FileOutline.Role.ROW);
        return own;
    }
}
