package forager.ui.grid;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Which of a grid's columns are shown, in what order, and which are frozen. A column goes by its index in the result. */
final class ColumnLayout {
    /** From left to right, with the frozen ones first. */
    final ObjectProperty<List<Integer>> shown = new SimpleObjectProperty<>(List.of());

    private final List<Integer> order;
    private final Set<Integer> hidden = new HashSet<>();
    private final Set<Integer> frozen = new HashSet<>();

    ColumnLayout(int columns) {
        order = new ArrayList<>(IntStream.range(0, columns).boxed().toList());
        update();
    }

    private void update() {
        shown.set(order.stream()
                .filter(column -> !hidden.contains(column))
                .sorted(Comparator.comparing(column -> !frozen.contains(column)))
                .toList());
    }

    int size() {
        return shown.get().size();
    }

    int at(int position) {
        return shown.get().get(position);
    }

    List<Integer> hidden() {
        return order.stream().filter(hidden::contains).toList();
    }

    boolean isFrozen(int column) {
        return frozen.contains(column);
    }

    int frozenCount() {
        return frozen.size();
    }

    /** One column always stays. */
    void hide(Collection<Integer> columns) {
        if (columns.size() < size()) {
            hidden.addAll(columns);
            columns.forEach(frozen::remove);
            update();
        }
    }

    void show(Collection<Integer> columns) {
        columns.forEach(hidden::remove);
        update();
    }

    void toggleFrozen(int column) {
        if (!frozen.remove(column)) {
            frozen.add(column);
        }
        update();
    }

    /** Puts a column in another's place. It is then frozen if that one is. */
    void move(int column, int target) {
        boolean rightwards = shown.get().indexOf(column) < shown.get().indexOf(target);
        if (column != target) {
            order.remove(Integer.valueOf(column));
            order.add(order.indexOf(target) + (rightwards ? 1 : 0), column);
            if (isFrozen(column) == isFrozen(target)) {
                update();
            } else {
                toggleFrozen(column);
            }
        }
    }

    /** Moves a column past its neighbour, but not into or out of the frozen ones. */
    void shift(int column, int by) {
        int position = shown.get().indexOf(column) + by;
        if (position >= 0 && position < size() && isFrozen(at(position)) == isFrozen(column)) {
            move(column, at(position));
        }
    }
}
