package forager.ui.explore;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Outcome;
import forager.feature.pack.Pack;
import forager.ui.WindowlessTest;
import java.lang.ref.WeakReference;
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
    void aClosedOverviewIsFreed() {
        Pack pack = rig.taxi();
        connection.useDatabase(pack, "empty");
        WeakReference<OverviewViewModel> model = new WeakReference<>(open(pack));
        assertThat(jobs.lastEnded().getValue().orElseThrow().outcome().join()).isInstanceOf(Outcome.Failed.class);
        scope.close();
        assertCollected(model);
    }
}
