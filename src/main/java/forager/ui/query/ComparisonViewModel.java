package forager.ui.query;

import forager.core.home.Home;
import forager.feature.editor.ResultComparison;
import forager.feature.editor.ResultDifferences;
import forager.ui.common.AsyncState;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Two of a tab's results, A and B, and how they differ. */
final class ComparisonViewModel {
    final ObjectProperty<ResultTab> a;
    final ObjectProperty<ResultTab> b;
    /** Otherwise they are side by side, and nothing is calculated. */
    final BooleanProperty showsDifferences = new SimpleBooleanProperty();

    final ObservableList<String> sharedColumns = FXCollections.observableArrayList();
    /** With none, whole rows are compared. */
    final ObservableList<String> key = FXCollections.observableArrayList();

    final AsyncState<ResultDifferences> differences;

    private final Scope scope;
    private final Home home;
    private Scope shown;

    /** It starts with the chosen result as B, and as A the latest other one, a pinned one if there is any. There must be two. */
    ComparisonViewModel(Scope scope, Home home, ResultTabsViewModel results) {
        this.scope = scope;
        this.home = home;
        this.shown = scope.child();
        this.differences = scope.state(JobKind.MINOR);
        ResultTab one = results.chosen.get().orElse(results.all.get(results.all.size() - 1));
        ResultTab other = results.all.stream()
                .filter(tab -> !tab.equals(one))
                .reduce((earlier, later) -> earlier.pinned.get() && !later.pinned.get() ? earlier : later)
                .orElseThrow();
        boolean inOrder = results.all.indexOf(other) < results.all.indexOf(one);
        this.a = new SimpleObjectProperty<>(inOrder ? other : one);
        this.b = new SimpleObjectProperty<>(inOrder ? one : other);
        Stream.of(a, b).forEach(side -> side.subscribe((before, now) -> changeSides()));
        showsDifferences.subscribe((before, now) -> compare());
        key.subscribe(this::compare);
        changeSides();
    }

    private ResultComparison comparison() {
        return new ResultComparison(a.get().result.store(), b.get().result.store());
    }

    private void changeSides() {
        List<String> shared = comparison().sharedColumns();
        if (!shared.equals(sharedColumns)) {
            key.clear();
            sharedColumns.setAll(shared);
        }
        compare();
    }

    /** Owns what shows the present differences. */
    Scope shown() {
        return shown;
    }

    void compare() {
        differences.reset();
        shown = shown.renew();
        if (!showsDifferences.get()) {
            return;
        }
        Scope owner = shown;
        ResultComparison comparison = comparison();
        List<String> chosenKey = List.copyOf(key);
        differences.start("Comparing the results", progress -> {
            ResultDifferences found = comparison.differences(chosenKey, home, progress);
            scope.publish(() -> owner.onClose(
                    () -> scope.whenIdle(() -> scope.inBackground("Freeing rows", found.rows()::release))));
            return found;
        });
    }
}
