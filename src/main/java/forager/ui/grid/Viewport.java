package forager.ui.grid;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Finds the columns that are in sight. The grid scrolls sideways by whole columns, and makes cells only for these, so the frozen
 * ones stay where they are and a wide result costs no more than a narrow one. Columns go by their position from the left.
 *
 * @param room the width for all of them
 */
record Viewport(int columns, int frozen, IntToDoubleFunction widths, double room) {
    private static final double LEAST_SCROLLING_ROOM = 90;

    /** The frozen columns that leave room for the others. Any further ones scroll. */
    int fixed() {
        int count = 0;
        while (count < frozen && width(0, count + 1) <= room - LEAST_SCROLLING_ROOM) {
            count++;
        }
        return count;
    }

    private double width(int from, int to) {
        return IntStream.range(from, to).mapToDouble(widths).sum();
    }

    /** The furthest that the columns scroll. */
    int maxScroll() {
        return columns == 0 ? 0 : scrollEndingAt(columns - 1);
    }

    private int scrollEndingAt(int last) {
        int fixed = fixed();
        double left = room - width(0, fixed) - widths.applyAsDouble(last);
        int first = last;
        while (first > fixed && widths.applyAsDouble(first - 1) <= left) {
            first--;
            left -= widths.applyAsDouble(first);
        }
        return Math.max(0, first - fixed);
    }

    /** @param scroll how many columns have scrolled out to the left */
    List<Integer> inSight(int scroll) {
        int fixed = fixed();
        List<Integer> positions =
                new ArrayList<>(IntStream.range(0, fixed).boxed().toList());
        double used = width(0, fixed);
        for (int next = fixed + scroll; next < columns && (used < room || positions.isEmpty()); next++) {
            positions.add(next);
            used += widths.applyAsDouble(next);
        }
        return positions;
    }

    /** The nearest scroll at which all of a column is in sight. */
    int revealing(int position, int scroll) {
        return position < fixed() ? scroll : Math.min(position - fixed(), Math.max(scroll, scrollEndingAt(position)));
    }
}
