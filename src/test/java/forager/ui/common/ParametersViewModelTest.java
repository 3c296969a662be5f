package forager.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import forager.feature.pack.Pack;
import forager.ui.WindowlessTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ParametersViewModelTest extends WindowlessTest {
    private final Pack pack = rig.taxi();
    private final ParametersViewModel model =
            new ParametersViewModel(scope, pack.overviewSignature(), connection.databaseOf(pack));

    @Test
    void aBadValueIsExplainedUntilItIsFixed() {
        model.of("min_trips").set("1 OR 1=1");
        assertThat(model.check()).isEmpty();
        assertThat(model.problem.get()).contains("min_trips must be a whole number");
        model.setAll(Map.of("min_trips", "3"));
        assertThat(model.check().orElseThrow().get("min_trips")).isEqualTo("3");
        assertThat(model.problem.get()).isEmpty();
    }

    @Test
    void theDatabaseFollowsThePacksUntilTheTabCloses() {
        connection.useDatabase(pack, "first");
        scope.close();
        connection.useDatabase(pack, "second");
        assertThat(model.arguments().database()).isEqualTo("first");
    }
}
