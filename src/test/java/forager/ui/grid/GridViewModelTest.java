package forager.ui.grid;

import static org.assertj.core.api.Assertions.assertThat;

import forager.present.results.SortAndFilter;
import forager.ui.WindowlessTest;
import forager.ui.result.StatementResult;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class GridViewModelTest extends WindowlessTest {
    private final StatementResult result = fetch("SELECT i AS n FROM range(5000) r(i)");
    private final GridViewModel model = GridViewModel.of(scope, result.store(), result.fetching());

    /** The first call reads its page. */
    private String valueAt(int index) {
        return model.row(index).or(() -> model.row(index)).orElseThrow().text(0);
    }

    @Test
    void rowsAreReadAPageAtATimeSortedAndFiltered() {
        assertThat(valueAt(4321)).isEqualTo("4321");
        model.sort.set(Optional.of(new SortAndFilter.Sort(0, /* descending= */ true)));
        model.filter.set("n < 10");
        assertThat(valueAt(0)).isEqualTo("9");
        assertThat(model.status.get()).isEqualTo("10 shown · 5,000 rows");
        model.filter.set("n < many");
        assertThat(model.problem.get()).isNotEmpty();
    }

    @Test
    void onlyTheLatestFilterIsShown() {
        holdJobs();
        model.filter.set("n < 10");
        assertThat(model.status.get()).startsWith("Sorting and filtering");
        model.filter.set("n < 3");
        releaseJobs();
        assertThat(model.size.get()).isEqualTo(3);
    }
}
