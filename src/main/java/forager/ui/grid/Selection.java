package forager.ui.grid;

import static forager.ui.common.Controls.row;

import forager.present.results.ClipboardCells;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/**
 * A rectangle of cells, with a cursor in it. Columns go by their position among those that are shown. A table's own selection keeps
 * an object for each cell, which a million rows cannot afford.
 */
final class Selection {
    final ObjectProperty<Optional<ClipboardCells.Range>> range = new SimpleObjectProperty<>(Optional.empty());
    private int anchorRow;
    private int anchorColumn;
    private int row;
    private int column;

    int row() {
        return row;
    }

    int column() {
        return column;
    }

    boolean contains(int cellRow, int cellColumn) {
        return range.get().filter(cells -> cells.contains(cellRow, cellColumn)).isPresent();
    }

    /** @param extend whether the other corner stays where it is */
    void moveTo(int toRow, int toColumn, boolean extend) {
        row = toRow;
        column = toColumn;
        if (!extend || range.get().isEmpty()) {
            anchorRow = row;
            anchorColumn = column;
        }
        range.set(Optional.of(new ClipboardCells.Range(
                Math.min(row, anchorRow),
                Math.max(row, anchorRow),
                Math.min(column, anchorColumn),
                Math.max(column, anchorColumn))));
    }

    /** Moves the cursor inside the rectangle. */
    void pointAt(int toRow, int toColumn) {
        row = toRow;
        column = toColumn;
        range.get().ifPresent(this::cover);
    }

    /** Leaves the cursor where it is. */
    void cover(ClipboardCells.Range cells) {
        anchorRow = row == cells.firstRow() ? cells.lastRow() : cells.firstRow();
        anchorColumn = column == cells.firstColumn() ? cells.lastColumn() : cells.firstColumn();
        range.set(Optional.of(cells));
    }

    /** Selects nothing, and leaves the cursor at the top of a column. */
    void clear(int toColumn) {
        row = 0;
        column = toColumn;
        range.set(Optional.empty());
    }
}
