package forager.importing;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import forager.job.Failure;
import forager.job.Quantities;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ExcelReaderException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** Writes one sheet of a workbook as CSV, a line for each of its rows, since DuckDB has no reader of workbooks built in. */
final class SheetReading {
    private static final int MEASURED_ROWS = 1000;
    private static final Pattern ESCAPED = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final Pattern NOT_CODES = Pattern.compile("\"[^\"]*\"|\\\\.|_.|\\[(?![hms]+])[^]]*]|general");

    private final Staging staging;
    private boolean from1904;

    SheetReading(Staging staging) {
        this.staging = staging;
    }

    Staging.Text toCsv(ImportFiles.Part part) throws IOException {
        Path csv = staging.scratch.file("sheet.csv");
        try (ReadableWorkbook book = new ReadableWorkbook(part.path().toFile(), new ReadingOptions(true, true))) {
            from1904 = book.isDate1904();
            write(choose(book, part), csv);
            return new Staging.Text(csv, true);
        } catch (ExcelReaderException | IOException e) {
            throw new Failure(
                    "there is no workbook that can be read: it is damaged, has a password, or is not XLSX ("
                            + e.getMessage() + ").",
                    e);
        }
    }

    private Sheet choose(ReadableWorkbook book, ImportFiles.Part part) throws IOException {
        List<Sheet> all = book.getSheets().toList();
        String wanted = staging.options.sheet();
        if (!wanted.isEmpty()) {
            return all.stream()
                    .filter(sheet -> sheet.getName().equalsIgnoreCase(wanted))
                    .findFirst()
                    .orElseThrow(() -> new Failure("there is no sheet " + wanted + ". There are: " + names(all) + "."));
        }
        List<Sheet> filled = new ArrayList<>();
        for (Sheet sheet : all) {
            if (width(sheet) > 0) {
                filled.add(sheet);
            }
        }
        filled.sort(Comparator.comparing(Sheet::getVisibility));
        if (filled.size() > 1) {
            staging.notes.add("Only the sheet " + filled.get(0).getName() + " of " + part.name()
                    + " was read. Choose another (--sheet) for " + names(filled.subList(1, filled.size())) + ".");
        }
        return filled.stream().findFirst().orElseThrow(() -> new Failure("every sheet is empty."));
    }

    private static String names(List<Sheet> sheets) {
        return Quantities.some(sheets.stream().map(Sheet::getName).toList());
    }

    private int width(Sheet sheet) throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            return rows.limit(MEASURED_ROWS)
                    .mapToInt(row -> fields(row, 0).size())
                    .max()
                    .orElse(0);
        }
    }

    private void write(Sheet sheet, Path file) throws IOException {
        int width = width(sheet);
        try (Stream<Row> rows = sheet.openStream();
                CsvWriter csv = CsvWriter.builder()
                        .lineDelimiter(LineDelimiter.LF)
                        .quoteStrategy(QuoteStrategies.EMPTY)
                        .build(file)) {
            int line = 1;
            for (Iterator<Row> each = rows.limit(staging.preview ? Staging.PREVIEWED_ROWS : Long.MAX_VALUE)
                            .iterator();
                    each.hasNext();
                    line++) {
                staging.progress.checkCancelled();
                Row row = each.next();
                for (; line < row.getRowNum(); line++) {
                    csv.writeRecord(Collections.nCopies(1, null));
                }
                csv.writeRecord(fields(row, width));
            }
        }
    }

    private List<@Nullable String> fields(Row row, int atLeast) {
        List<@Nullable String> fields = new ArrayList<>(Collections.nCopies(atLeast, null));
        for (Cell cell : row) {
            String text = cell == null ? null : text(cell);
            if (text != null) {
                fields.addAll(Collections.nCopies(Math.max(0, cell.getColumnIndex() + 1 - fields.size()), null));
                fields.set(cell.getColumnIndex(), text);
            }
        }
        return fields;
    }

    /** A formula gives the value that was saved with it. */
    private @Nullable String text(Cell cell) {
        Object value = cell.getValue();
        if (value == null && cell.getType() == CellType.FORMULA) {
            throw new Failure("the formula in " + cell.getAddress()
                    + " has no value yet. Open the workbook in a spreadsheet program and save it.");
        }
        if (value instanceof BigDecimal number) {
            return number(
                    number,
                    NOT_CODES
                            .matcher(requireNonNullElse(cell.getDataFormatString(), "")
                                    .toLowerCase(Locale.ROOT))
                            .replaceAll(""));
        }
        return value == null
                ? null
                : ESCAPED.matcher(value.toString())
                        .replaceAll(code ->
                                Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(code.group(1), 16))));
    }

    /** Its format is all that makes a number a date, or a code with zeros in front. */
    private String number(BigDecimal number, String format) {
        boolean day = format.matches(".*[dy].*|[^hs]*m[^hs]*");
        boolean clock = format.matches(".*[hs].*");
        if ((day || clock) && number.signum() >= 0 && number.doubleValue() < 2_958_466) {
            long millis = Math.round(number.doubleValue() * 86_400_000);
            if (!day && (number.doubleValue() < 1 || format.contains("["))) {
                return "%02d:%02d:%02d".formatted(millis / 3_600_000, millis / 60_000 % 60, millis / 1000 % 60);
            }
            // Excel counts a 29 February 1900.
            LocalDate origin =
                    from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, number.doubleValue() < 61 ? 31 : 30);
            LocalDateTime time = origin.atStartOfDay().plus(millis, ChronoUnit.MILLIS);
            return clock || millis % 86_400_000 != 0
                    ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                    : time.toLocalDate().toString();
        }
        // Excel saves 0.1 as 0.10000000000000001.
        BigDecimal shortest = BigDecimal.valueOf(number.doubleValue()).stripTrailingZeros();
        String text = Math.abs(shortest.scale()) > 30 ? shortest.toString() : shortest.toPlainString();
        text = staging.options.decimalMark().equals(Optional.of(DecimalMark.COMMA)) ? text.replace('.', ',') : text;
        return format.matches("0{2,}") && text.matches("\\d+")
                ? "0".repeat(Math.max(0, format.length() - text.length())) + text
                : text;
    }
}
