package forager.ui.explore;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.feature.dashboard.Chip;
import forager.feature.dashboard.Picking;
import java.util.List;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The filters that have been clicked in an overview, at most one for each column. */
final class OverviewFilters {
    final ObservableList<Chip> chips = FXCollections.observableArrayList();
    final ObservableList<List<Chip>> earlier = FXCollections.observableArrayList();

    private Optional<Chip> chipOf(Column column) {
        return chips.stream()
                .filter(chip -> chip.tile().equalsIgnoreCase(column.name()))
                .findFirst();
    }

    boolean isPicked(Column column, @Nullable String value) {
        return chipOf(column)
                .filter(chip ->
                        chip.filter().alternatives().contains(Filter.is(Field.of(column), value)) != chip.excluded())
                .isPresent();
    }

    void pick(Column column, @Nullable String value, Picking picking) {
        Optional<Chip> old = chipOf(column);
        replace(old, Chip.after(old, column.name(), Filter.is(Field.of(column), value), picking, /* drills= */ false));
    }

    void replace(Optional<Chip> old, Optional<Chip> next) {
        earlier.add(List.copyOf(chips));
        chips.setAll(Chip.replaced(chips, old, next));
    }

    void undo() {
        chips.setAll(earlier.remove(earlier.size() - 1));
    }

    void forget() {
        earlier.clear();
        chips.clear();
    }
}
