package forager.files;

import forager.files.Workbook.StoredCell;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** Applies a sheet's merged ranges to its rows, in one pass from the top. */
final class MergedCells {
    private final PriorityQueue<CellRangeAddress> waiting =
            new PriorityQueue<>(Comparator.comparingInt(CellRangeAddress::getFirstRow));
    private final @Nullable CellRangeAddress[] ranges;
    private final @Nullable StoredCell[] firstCells;
    private final BitSet counted = new BitSet();
    private long filled;

    MergedCells(List<CellRangeAddress> merged, int width) {
        waiting.addAll(merged);
        ranges = new CellRangeAddress[width];
        firstCells = new StoredCell[width];
    }

    /** Removes the values that the ranges hide, and gives the cells that are merged with the one to their left. */
    BitSet hide(int row, @Nullable StoredCell[] cells) {
        while (!waiting.isEmpty() && waiting.element().getFirstRow() <= row) {
            CellRangeAddress range = waiting.remove();
            for (int i = Math.max(0, range.getFirstColumn()); i <= range.getLastColumn() && i < ranges.length; i++) {
                ranges[i] = range;
                firstCells[i] = range.getFirstRow() == row && range.getFirstColumn() == i ? cells[i] : null;
                counted.clear(i);
            }
        }
        BitSet merged = new BitSet();
        for (int i = 0; i < ranges.length; i++) {
            CellRangeAddress range = ranges[i];
            if (range == null || range.getLastRow() < row) {
                firstCells[i] = null;
            } else if (i > range.getFirstColumn() || row > range.getFirstRow()) {
                cells[i] = null;
                merged.set(i, i > range.getFirstColumn());
            }
        }
        return merged;
    }

    /** Repeats each range's value in the row that was last hidden. */
    void fill(@Nullable StoredCell[] cells) {
        for (int i = 0; i < cells.length; i++) {
            if (cells[i] == null && firstCells[i] != null) {
                cells[i] = firstCells[i];
                filled += counted.get(i) ? 0 : 1;
                counted.set(i);
            }
        }
    }

    /** How many ranges have been filled downwards. */
    long filled() {
        return filled;
    }
}
