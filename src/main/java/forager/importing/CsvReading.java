package forager.importing;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.ingest.BadRows;
import forager.ingest.TextFiles;
import forager.ingest.TextStart;
import forager.job.Failure;
import forager.job.Quantities;
import forager.warehouse.DataType;
import forager.warehouse.TableWriter;
import forager.warehouse.local.LocalSession;
import forager.workspace.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads separated text, and sheets by way of it, into columns of text. */
final class CsvReading {

    private final Staging staging;
    private final LocalSession engine;
    private final ImportOptions options;
    private final Home home;
    private final Set<String> unnamed = new HashSet<>();

    CsvReading(Staging staging, Home home) {
        this.staging = staging;
        this.engine = staging.engine;
        this.options = staging.options;
        this.home = home;
    }

    void read(List<ImportFiles.Part> parts, ImportFiles.Format format) throws IOException {
        long total = new ImportFiles(format, parts, List.of()).bytes();
        long done = 0;
        for (ImportFiles.Part part : parts) {
            long size = Files.size(part.path());
            staging.progress.part(part.name(), done, size, total);
            done += size;
            // Spark leaves a part with nothing in it for each task that had no rows.
            if (size == 0 && total > 0) {
                continue;
            }
            try {
                boolean sheet = format == ImportFiles.Format.XLSX;
                staging.fromSheets = sheet;
                Staging.Text text = sheet ? new SheetReading(staging).toCsv(part) : staging.text(part, "text.csv");
                TextFiles.read(
                        text.file(),
                        staging.scratch,
                        staging.progress,
                        file -> append(
                                parts.get(0),
                                part,
                                new Staging.Text(file, text.whole()),
                                sheet ? Optional.of(',') : options.separator()));
            } catch (Failure e) {
                throw Staging.in(part, e);
            }
        }
        removeEmptiness();
    }

    private boolean append(
            ImportFiles.Part first, ImportFiles.Part part, Staging.Text text, Optional<Character> separator)
            throws IOException {
        TextStart start = TextStart.of(text.file(), staging.scratch, staging.progress);
        CsvHead head = separator.isPresent() ? CsvHead.read(text.file(), separator.get()) : sniff(text.file(), start);
        int header = header(head);
        boolean headless = options.headerLine().equals(OptionalInt.of(0));
        List<String> fields =
                headless ? Collections.nCopies(head.records().get(header).size(), "") : head.fields(header);
        if (String.join("", head.records().get(header)).matches("(?s).*[\\x00\uFFFD].*")) {
            throw new Failure(TextFiles.OTHER_ENCODING);
        }
        List<String> names = RawColumn.names(fields);
        addColumns(first, names, fields, headless);
        staging.separators.add(head.separator());
        long before = staging.count("true");
        engine.execute("DROP TABLE IF EXISTS temp.reject_errors");
        engine.execute("DROP TABLE IF EXISTS temp.reject_scans");
        engine.execute("""
                INSERT INTO %s BY NAME SELECT *, %s AS %s FROM read_csv(%s, auto_detect = false, header = false, skip = %d, delim = %s, new_line = '%s',
                  quote = '"', escape = '"', hive_partitioning = false, compression = 'uncompressed', allow_quoted_nulls = %s, columns = {%s}, %s, %s)%s""".formatted(
                Staging.TABLE,
                Staging.fileOf(part),
                Staging.FILE,
                LocalSession.fileToRead(start.file()),
                headless ? header : header + 1,
                LOCAL.text(String.valueOf(head.separator())),
                start.lineEnd(),
                quotesEverything(start.text(), head.separator()),
                names.stream().map(name -> LOCAL.text(name) + ": 'VARCHAR'").collect(joining(", ")),
                TextFiles.LINE_LIMIT,
                BadRows.OPTIONS,
                staging.limit()));
        long rows = staging.count("true") - before;
        if (text.whole() && !(staging.preview && rows == Staging.PREVIEWED_ROWS)) {
            checkBadRows(part, rows);
        }
        if (rows == 0 && head.hasRows(header)) {
            throw new Failure(
                    "the rows below the header cannot be read. Look for a quote that is out of place above them.");
        }
        List<String> titles = head.titles(header);
        if (!titles.isEmpty()) {
            staging.notes.add("Passed over above the header of " + part.name() + ": "
                    + Quantities.some(titles.stream()
                            .map(title -> '"'
                                    + title.substring(0, Math.min(80, title.length()))
                                            .replaceAll("\\p{Cc}", " ")
                                    + '"')
                            .toList())
                    + ".");
        }
        return true;
    }

    /** DuckDB's sniffer copes with titles in one mode and with broken rows in the other, so both are asked. */
    private CsvHead sniff(Path file, TextStart start) throws IOException {
        Path sample = Files.writeString(staging.scratch.file("start.csv"), start.withoutQuoted());
        List<CsvHead> heads = new ArrayList<>();
        for (String mode : List.of("ignore_errors = true", "null_padding = true, ignore_errors = true")) {
            String separator = engine.query("SELECT Delimiter FROM sniff_csv(" + LocalSession.fileToRead(sample)
                            + ", all_varchar = true, quote = '', comment = '', " + mode + ")")
                    .firstColumn()
                    .get(0);
            heads.add(CsvHead.read(file, separator.charAt(0)));
        }
        Optional<CsvHead> best =
                heads.stream().filter(head -> head.header().isPresent()).max(Comparator.comparingLong(CsvHead::fit));
        return best.isPresent() ? best.get() : CsvHead.read(file, CsvHead.NO_SEPARATOR);
    }

    /** The index of the header's record, or with no header, of the first row's. */
    private int header(CsvHead head) {
        int first = head.firstFilled()
                .orElseThrow(() -> new Failure("there is nothing: the file is empty, or its first line is too long."));
        if (options.headerLine().isPresent()) {
            int line = options.headerLine().getAsInt();
            if (line < 0 || line > head.records().size()) {
                throw new Failure("line " + line + " cannot be the header, which must be among the first "
                        + head.records().size() + ".");
            }
            return line == 0 ? first : line - 1;
        }
        int header = head.header().orElse(first);
        if (head.looksLikeData(header)) {
            throw new Failure("line " + (header + 1)
                    + " looks like a row, not a header. Say which line is the header (--header-line " + (header + 1)
                    + "), or that there is none (--header-line 0).");
        }
        head.rival(header).ifPresent(other -> {
            throw new Failure("line " + (other + 1) + " or line " + (header + 1)
                    + " could be the header. Say which (--header-line).");
        });
        return header;
    }

    /** Where even numbers are quoted, "" is all that a file has for no value. Elsewhere it is an empty text. */
    private static boolean quotesEverything(String start, char separator) {
        String edge = "[\r\n" + (Character.isLetterOrDigit(separator) ? "" : "\\") + separator + "]";
        return Pattern.compile(edge + "\"-?\\d+(\\.\\d+)?\"" + edge)
                        .matcher(start)
                        .find()
                || start.matches("(?s)\uFEFF?\"\\w+\"" + edge + ".*");
    }

    private void addColumns(ImportFiles.Part first, List<String> names, List<String> fields, boolean headless) {
        List<String> known = staging.columns.stream().map(RawColumn::name).toList();
        List<Integer> named = IntStream.range(0, names.size())
                .filter(i -> headless || !fields.get(i).isBlank())
                .boxed()
                .toList();
        if (known.isEmpty()) {
            engine.execute("CREATE TABLE " + Staging.TABLE + " (" + Staging.FILE + " VARCHAR)");
        } else {
            Staging.requireSameColumns(
                    first,
                    known.stream().filter(name -> !unnamed.contains(name)).toList(),
                    named.stream().map(names::get).toList());
        }
        boolean padded = fields.stream().anyMatch(field -> !field.isBlank() && !field.equals(field.strip()));
        for (int i = 0; i < names.size(); i++) {
            if (!known.contains(names.get(i))) {
                RawColumn column = new RawColumn(
                        names.get(i),
                        padded ? RawColumn.Origin.PADDED_TEXT : RawColumn.Origin.TEXT,
                        DataType.Scalar.STRING);
                engine.execute("ALTER TABLE " + Staging.TABLE + " ADD " + column.sql() + " VARCHAR");
                staging.columns.add(column);
                if (!named.contains(i)) {
                    unnamed.add(column.name());
                }
            }
        }
    }

    private void checkBadRows(ImportFiles.Part part, long goodRows) throws IOException {
        BadRows bad = new BadRows(engine, Optional.empty());
        bad.check(options.read().setBadRowsAside(), goodRows);
        if (bad.count() > 0) {
            Path file = home.area("set-aside").resolve(TableWriter.newLoadId() + ".csv");
            if (!staging.preview) {
                bad.saveTo(file);
            }
            staging.notes.add("Set aside " + Quantities.count(bad.count(), "bad row") + " of " + part.name()
                    + (staging.preview ? "." : " in " + file));
        }
    }

    /** Takes out rows with nothing in them, and columns that have neither a name nor a value. */
    private void removeEmptiness() {
        // In a file of one column, "" is a value.
        String empty = staging.columns.size() == 1
                ? staging.columns.get(0).sql() + " IS NULL"
                : staging.columns.stream().map(RawColumn::sql).collect(joining(", ", "trim(concat(", ")) = ''"));
        long rows = staging.count(empty);
        if (rows > 0) {
            engine.execute("DELETE FROM " + Staging.TABLE + " WHERE " + empty);
            staging.notes.add("Passed over " + Quantities.count(rows, "empty row") + ".");
        }
        staging.columns.removeIf(
                column -> unnamed.contains(column.name()) && staging.count("trim(" + column.sql() + ") <> ''") == 0);
    }
}
