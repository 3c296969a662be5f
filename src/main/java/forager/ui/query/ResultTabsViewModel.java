package forager.ui.query;

import forager.core.job.Quantities;
import forager.ui.common.Scope;
import forager.ui.result.StatementResult;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** A tab's results: those of its last run, and those that the user has pinned. */
final class ResultTabsViewModel {
    static final int KEPT = 10;
    static final int MOST_PINNED = 10;

    final ObservableList<ResultTab> all = FXCollections.observableArrayList();
    final ObjectProperty<Optional<ResultTab>> chosen = new SimpleObjectProperty<>(Optional.empty());
    /** Says so when a limit has been reached. */
    final StringProperty note = new SimpleStringProperty("");

    private final Scope scope;
    private int dropped;

    ResultTabsViewModel(Scope scope) {
        this.scope = scope;
        scope.onClose(() -> scope.whenIdle(() -> forget(List.copyOf(all))));
    }

    void beginRun() {
        dropped = 0;
        note.set("");
        chosen.set(Optional.empty());
        forget(unpinned());
        all.forEach(tab -> tab.outlived = true);
    }

    void add(StatementResult result) {
        ResultTab tab = new ResultTab(result);
        all.add(tab);
        chosen.set(Optional.of(tab));
        List<ResultTab> unpinned = unpinned();
        if (unpinned.size() > KEPT) {
            forget(unpinned.subList(0, 1));
            note.set("A run keeps its last " + KEPT + " results. This one has dropped the first "
                    + Quantities.count(++dropped, "result") + ".");
        }
    }

    /** A result that is unpinned stays until the next run. */
    void togglePin() {
        chosen.get().ifPresent(tab -> {
            boolean full = !tab.pinned.get() && all.size() - unpinned().size() == MOST_PINNED;
            note.set(full ? "A tab can have " + MOST_PINNED + " pinned results. Unpin one first." : "");
            tab.pinned.set(!full && !tab.pinned.get());
        });
    }

    private List<ResultTab> unpinned() {
        return all.stream().filter(tab -> !tab.pinned.get()).toList();
    }

    private void forget(List<ResultTab> old) {
        all.removeAll(old);
        // An export may be reading them.
        old.forEach(tab -> scope.whenIdle(() -> tab.result.release(scope)));
    }
}
