package forager.ui.grid;

import java.util.HashMap;
import java.util.Map;

/** How wide a grid's columns are: as the user has dragged them, or else as their texts need. */
final class ColumnWidths {
    private static final double WIDEST = 420;

    private final GridViewModel model;
    private final Map<Integer, Double> fitted = new HashMap<>();
    private final Map<Integer, Double> dragged = new HashMap<>();

    ColumnWidths(GridViewModel model) {
        this.model = model;
    }

    static double ofText(int characters) {
        return Math.min(WIDEST, Math.ceil(20 + 8.3 * characters));
    }

    double of(int column) {
        if (dragged.containsKey(column)) {
            return dragged.get(column);
        }
        Double known = fitted.get(column);
        if (known != null) {
            return known;
        }
        double header =
                Math.min(WIDEST, Math.ceil(ColumnHeader.widthFor(model.columns().get(column))));
        double width = Math.max(header, ofText(model.texts.longest(column)));
        fitted.put(column, width);
        return width;
    }

    /** Returns whether the column had to grow. */
    boolean makeRoom(int column, String text) {
        boolean grows = !dragged.containsKey(column) && ofText(text.length()) > of(column);
        if (grows) {
            fitted.put(column, ofText(text.length()));
        }
        return grows;
    }

    void drag(int column, double width) {
        dragged.put(column, width);
    }

    void fit(int column) {
        dragged.remove(column);
    }

    void measureAgain() {
        fitted.clear();
    }
}
