package forager.ui.grid;

import forager.present.results.ClipboardCells;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** A rectangle of cells. A table's own selection keeps an object for each cell, which a million rows cannot afford. */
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

    void clear() {
        row = 0;
        column = 0;
        range.set(Optional.empty());
    }
}
