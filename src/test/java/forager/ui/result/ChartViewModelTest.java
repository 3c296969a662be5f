package forager.ui.result;

import static org.assertj.core.api.Assertions.assertThat;

import forager.present.chart.ChartSpec;
import forager.ui.WindowlessTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChartViewModelTest extends WindowlessTest {
    private final ChartChoice choice = new ChartChoice();

    private ChartViewModel open(String query) {
        return new ChartViewModel(
                scope,
                dialogs,
                workbench.local().dialect(),
                workbench::packsFolder,
                this::fragments,
                fetch(query),
                choice);
    }

    @Test
    void theChosenColumnsSurviveAnotherKindAndAnotherRun() {
        sales();
        ChartViewModel model = open("SELECT * FROM shop.sales");
        model.kind.set(ChartSpec.Kind.BAR);
        model.x.set("day");
        model.y.set("price");
        model.by.set("kind");

        model.kind.set(ChartSpec.Kind.SCATTER);
        ChartViewModel again = open("SELECT * FROM shop.sales WHERE id > 3");

        for (ChartViewModel each : List.of(model, again)) {
            assertThat(List.of(each.kind.get(), each.x.get(), each.y.get(), each.by.get()))
                    .containsExactly(ChartSpec.Kind.SCATTER, "day", "price", "kind");
            assertThat(each.figure.value()).isPresent();
        }
        assertThat(open("SELECT kind, count(*) AS n FROM shop.sales GROUP BY 1")
                        .x
                        .get())
                .isEqualTo("kind");
    }

    @Test
    void theGuessIsDrawnAndSavedAsAnExploration() {
        sales();
        ChartViewModel model = open("SELECT kind, count(*) AS n FROM shop.sales GROUP BY 1");
        assertThat(List.of(model.kind.get(), model.x.get(), model.y.get()))
                .containsExactly(ChartSpec.Kind.BAR, "kind", "n");
        assertThat(model.figure.value()).isPresent();
        model.saveAsExploration("By kind", "", () -> {});
        assertThat(workbench.packs().get("my-shop").exploration("by-kind").chart())
                .isPresent();
        model.x.set("");
        assertThat(model.figure.isIdle()).isTrue();
    }

    @Test
    void aQueryWithAPasswordIsNotSaved() {
        ChartViewModel model = open("SELECT 'password=hunter2' AS kind, 1 AS n");
        model.saveAsExploration("Secret", "", () -> {});
        assertThat(takeFailure()).contains("seems to hold a password");
    }
}
