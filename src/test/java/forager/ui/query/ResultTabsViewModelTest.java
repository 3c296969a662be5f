package forager.ui.query;

import static org.assertj.core.api.Assertions.assertThat;

import forager.ui.WindowlessTest;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ResultTabsViewModelTest extends WindowlessTest {
    private final ResultTabsViewModel model = new ResultTabsViewModel(scope);

    private ResultTab add() {
        model.add(fetch("SELECT 1"));
        return model.chosen.get().orElseThrow();
    }

    @Test
    void aPinnedResultOutlivesLaterRunsUntilItIsUnpinned() {
        ResultTab pinned = add();
        model.togglePin();
        ResultTab plain = add();
        model.beginRun();
        assertThat(model.all).containsExactly(pinned);
        assertThat(isReleased(plain.result.store())).isTrue();
        assertThat(isReleased(pinned.result.store())).isFalse();

        model.chosen.set(Optional.of(pinned));
        model.togglePin();
        model.beginRun();
        assertThat(isReleased(pinned.result.store())).isTrue();
    }

    @Test
    void bothLimitsAreStated() {
        for (int i = 0; i < ResultTabsViewModel.MOST_PINNED + 1; i++) {
            add();
            model.togglePin();
        }
        assertThat(model.note.get()).contains("Unpin one first");
        for (int i = 0; i < ResultTabsViewModel.KEPT + 1; i++) {
            add();
        }
        assertThat(model.all).hasSize(ResultTabsViewModel.MOST_PINNED + ResultTabsViewModel.KEPT);
        assertThat(model.note.get()).contains("last 10 results", "first 2 results");
    }
}
