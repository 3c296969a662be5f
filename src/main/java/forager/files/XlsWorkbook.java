package forager.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.jspecify.annotations.Nullable;

/** An .xls file. It is held in memory, since its sheets have at most 65,536 rows. */
final class XlsWorkbook implements Workbook {
    private static final int SHEET_TYPE_BYTE = 9;

    private final HSSFWorkbook book;
    private final Map<Short, CellFormat> formats = new HashMap<>();

    XlsWorkbook(HSSFWorkbook book) {
        this.book = book;
    }

    @Override
    public List<SheetEntry> sheets() {
        List<SheetEntry> sheets = new ArrayList<>();
        for (Object record : book.getInternalWorkbook().getRecords()) {
            // POI takes a chart sheet for a worksheet, and has no getter for the difference.
            if (record instanceof BoundSheetRecord sheet && sheet.serialize()[SHEET_TYPE_BYTE] == 0) {
                sheets.add(new SheetEntry(sheet.getSheetname(), sheet.isHidden() || sheet.isVeryHidden()));
            }
        }
        return sheets;
    }

    @Override
    public Layout scan(SheetEntry entry, Predicate<StoredCell> receiver) {
        HSSFSheet sheet = book.getSheet(entry.name());
        Layout layout = new Layout(sheet.getMergedRegions(), new BitSet());
        for (Row row : sheet) {
            for (Cell cell : row) {
                StoredCell stored = stored(cell);
                if (stored != null && !receiver.test(stored)) {
                    return layout;
                }
            }
        }
        return layout;
    }

    private @Nullable StoredCell stored(Cell cell) {
        boolean formula = cell.getCellType() == CellType.FORMULA;
        CellType type = formula ? cell.getCachedFormulaResultType() : cell.getCellType();
        String text = switch (type) {
            case NUMERIC -> Double.toString(cell.getNumericCellValue());
            case STRING -> cell.getStringCellValue();
            case BOOLEAN -> String.valueOf(cell.getBooleanCellValue());
            case ERROR -> FormulaError.forInt(cell.getErrorCellValue()).getString();
            default -> null;
        };
        if (text == null || (formula && text.isEmpty())) {
            return null;
        }
        CellFormat format = type == CellType.NUMERIC ? format(cell.getCellStyle()) : null;
        return new StoredCell(cell.getRowIndex(), cell.getColumnIndex(), text, format);
    }

    private CellFormat format(CellStyle style) {
        boolean from1904 = book.getInternalWorkbook().isUsing1904DateWindowing();
        return formats.computeIfAbsent(
                style.getDataFormat(), id -> CellFormat.of(id, style.getDataFormatString(), from1904));
    }

    @Override
    public void close() throws IOException {
        book.close();
    }
}
