package forager.present.export;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.data.RowSource;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** One sheet of an XLSX workbook. Text is never a formula, and a value that Excel would round is written as text. */
final class SheetWriter implements RowSink {
    /** Below the header. */
    static final int MAX_ROWS = Worksheet.MAX_ROWS - 1;

    static final String SHEET = "Rows";

    private static final int LONGEST_TEXT = 32_767;
    private static final int DIGITS = 15;
    private static final int HELD_ROWS = 500;
    /** Excel's calendar is wrong before this day. */
    private static final LocalDate FIRST_DAY = LocalDate.of(1900, 3, 1);
    /** What XML cannot carry is written as _x0001_, and so is the start of any text that looks like that. */
    private static final Pattern ESCAPED =
            Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

    private final Worksheet sheet;
    private List<Column> columns = List.of();
    private int line;

    private SheetWriter(Worksheet sheet) {
        this.sheet = sheet;
    }

    static void requireRoomFor(long rows) {
        if (rows > MAX_ROWS) {
            throw new Failure("There are more rows than the " + Quantities.exact(MAX_ROWS)
                    + " that a sheet holds, so nothing was written. Export as CSV or Parquet instead.");
        }
    }

    static void write(RowSource rows, long expected, Path file) throws IOException {
        requireRoomFor(expected);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            Workbook book = new Workbook(out, "Forager", null);
            rows.sendTo(new SheetWriter(book.newWorksheet(SHEET)));
            book.finish();
        }
    }

    @Override
    public void start(List<Column> resultColumns) {
        if (resultColumns.size() > Worksheet.MAX_COLS) {
            throw new Failure("A sheet holds at most " + Quantities.count(Worksheet.MAX_COLS, "column") + ".");
        }
        columns = resultColumns;
        for (int i = 0; i < columns.size(); i++) {
            text(i, columns.get(i).name());
            sheet.style(0, i).bold().set();
            int narrowest = columns.get(i).kind() == Column.Kind.TIMESTAMP ? 20 : 12;
            sheet.width(
                    i, Math.min(40, Math.max(narrowest, columns.get(i).name().length() + 2)));
        }
        sheet.freezePane(0, 1);
    }

    @Override
    public boolean accept(Row row) throws IOException {
        requireRoomFor(++line);
        for (int i = 0; i < columns.size(); i++) {
            Object value = row.get(i);
            if (value instanceof Boolean truth) {
                sheet.value(line, i, truth);
            } else if (value instanceof Number number && survives(number)) {
                sheet.value(line, i, new BigDecimal(row.text(i)));
            } else if (value instanceof LocalDate day && survives(day.atStartOfDay())) {
                time(i, day.atStartOfDay(), "yyyy-mm-dd");
            } else if (value instanceof LocalDateTime time && survives(time)) {
                time(
                        i,
                        time,
                        time.get(ChronoField.NANO_OF_SECOND) == 0 ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd hh:mm:ss.000");
            } else if (value != null) {
                text(i, row.text(i));
            }
        }
        if (line % HELD_ROWS == 0) {
            sheet.flush();
        }
        return true;
    }

    private static boolean survives(Number number) {
        if (number instanceof Double || number instanceof Float) {
            return Double.isFinite(number.doubleValue());
        }
        return new BigDecimal(number.toString()).stripTrailingZeros().precision() <= DIGITS
                && Math.abs(number.doubleValue()) < 1e15;
    }

    private static boolean survives(LocalDateTime time) {
        return !time.toLocalDate().isBefore(FIRST_DAY)
                && time.getYear() <= 9999
                && time.get(ChronoField.NANO_OF_SECOND) % 1_000_000 == 0;
    }

    /** The library's own conversion passes through the client's time zone. */
    private void time(int column, LocalDateTime time, String format) {
        sheet.value(
                line,
                column,
                ChronoUnit.MILLIS.between(LocalDate.of(1899, 12, 30).atStartOfDay(), time) / 86_400_000.0);
        sheet.style(line, column).format(format).set();
    }

    private void text(int column, String text) {
        if (text.length() > LONGEST_TEXT) {
            throw new Failure("Row " + Quantities.exact(line) + " has " + Quantities.count(text.length(), "character")
                    + " in " + columns.get(column).name() + ", and a cell holds " + Quantities.exact(LONGEST_TEXT)
                    + ". Export as CSV or Parquet instead.");
        }
        sheet.inlineString(
                line,
                column,
                ESCAPED.matcher(text)
                        .replaceAll(
                                found -> "_x%04X_".formatted((int) found.group().charAt(0))));
    }
}
