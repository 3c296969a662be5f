package forager.ui.explore;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.job.Outcome;
import forager.feature.dashboard.Picking;
import forager.feature.explore.ExplorationResult;
import forager.feature.pack.Pack;
import forager.testing.Rig;
import forager.ui.WindowlessTest;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class OverviewViewModelTest extends WindowlessTest {
    private OverviewViewModel open(Pack pack) {
        return new OverviewViewModel(
                scope, connection, consent, this::loader, workbench.overview(Optional.empty(), pack), pack);
    }

    @Test
    void aNewParameterNeedsNoScanAndACancelledScanKeepsTheResults() {
        OverviewViewModel model = open(taxi());
        assertThat(model.results).hasSameSizeAs(model.explorations);
        jobs.clearEnded();
        model.values.of("last_month").set("3");
        assertThat(model.current.get()).isTrue();
        assertThat(model.results.get(0).result().rows()).hasSize(2);
        assertThat(jobs.entries()).isEmpty();
        cancel(model.job, model::run);
        assertThat(model.results).hasSameSizeAs(model.explorations);
    }

    @Test
    void aClickedBarFiltersTheTilesWhoseSummariesHaveItsColumn() {
        OverviewViewModel model = open(taxi());
        List<ExplorationResult> all = List.copyOf(model.results);
        ExplorationResult classes = all.get(1);
        assertThat(all)
                .extracting(each -> model.clickable(each).map(Column::name).orElse(""))
                .containsExactly("month", "tip_class", "", "month", "medallion", "");

        model.filters.pick(model.clickable(classes).orElseThrow(), "0", Picking.ONLY);

        assertThat(model.results.get(1).result()).isEqualTo(classes.result());
        assertThat(Rig.spelled(model.results.get(2).result()))
                .containsExactly("0|" + classes.result().rows().get(0).text(1));
        Result direct =
                rig.inSession(session -> session.query(model.results.get(2).sql()));
        assertThat(Rig.spelled(direct))
                .isEqualTo(Rig.spelled(model.results.get(2).result()));
        assertThat(model.results.get(0).caption()).endsWith("not filtered by tip_class");

        model.filters.undo();
        assertThat(model.results).isEqualTo(all);
        model.filters.pick(model.clickable(all.get(0)).orElseThrow(), "1", Picking.ONLY);
        assertThat(model.results.get(0).result()).isEqualTo(all.get(0).result());
        assertThat(model.results.get(0).headlines().get(0).brief())
                .isEqualTo(all.get(0).result().rows().get(0).text(1));
    }

    @Test
    void aClosedOverviewIsFreed() {
        Pack pack = rig.taxi();
        connection.useDatabase(pack, "empty");
        WeakReference<OverviewViewModel> model = new WeakReference<>(open(pack));
        assertThat(jobs.lastEnded().getValue().orElseThrow().job().outcome().join())
                .isInstanceOf(Outcome.Failed.class);
        scope.close();
        assertCollected(model);
    }
}
