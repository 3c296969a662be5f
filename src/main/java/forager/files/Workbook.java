package forager.files;

import java.io.Closeable;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** What an Excel file stores, in either format. Rows and columns count from 0. */
interface Workbook extends Closeable {
    record SheetEntry(String name, boolean hidden) {}

    /**
     * @param stored null for a formula that has no saved value
     * @param format null unless a number is stored
     */
    record StoredCell(
            int row,
            int column,
            @Nullable String stored,
            @Nullable CellFormat format) {
        boolean hasValue() {
            return !"".equals(stored);
        }
    }

    record Layout(List<CellRangeAddress> merged, BitSet totalsRows) {}

    /** The worksheets, without the chart sheets. */
    List<SheetEntry> sheets();

    default List<String> sheetNames() {
        return sheets().stream().map(SheetEntry::name).toList();
    }

    /** Gives the receiver the cells row by row, until it returns false. The layout is whole only if it never does. */
    Layout scan(SheetEntry entry, Predicate<StoredCell> receiver) throws IOException;
}
