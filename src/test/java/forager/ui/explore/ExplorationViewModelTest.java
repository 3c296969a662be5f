package forager.ui.explore;

import static org.assertj.core.api.Assertions.assertThat;

import forager.engine.MissingTableException;
import forager.feature.pack.Pack;
import forager.ui.WindowlessTest;
import forager.ui.common.Milestone;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ExplorationViewModelTest extends WindowlessTest {
    @Test
    void localAnswersAtOnce() {
        Pack pack = rig.taxi();
        var model = new ExplorationViewModel(scope, connection, pack, pack.exploration("monthly-counts"));
        model.open(Map.of());
        assertThat(model.result.failure().orElseThrow()).isInstanceOf(MissingTableException.class);
        taxi();
        cancel(model.result, model::run);
        model.open(Map.of("last_month", "3"));
        assertThat(valueOf(model.result).result().rows()).hasSize(2);
        assertThat(Milestone.EXPLORE.isReached(settings.get())).isTrue();
    }
}
