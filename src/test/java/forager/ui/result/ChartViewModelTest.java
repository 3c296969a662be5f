package forager.ui.result;

import static org.assertj.core.api.Assertions.assertThat;

import forager.present.chart.ChartData;
import forager.present.chart.ChartSpec;
import forager.present.chart.ChartStyle;
import forager.present.chart.NumberStyle;
import forager.present.chart.Statistic;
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
    void aKindWithNoPlaceForAColumnDoesNotLoseIt() {
        sales();
        ChartViewModel model = open("SELECT * FROM shop.sales");
        model.kind.set(ChartSpec.Kind.BAR);
        model.x.set("kind");
        model.y.set("price");
        model.statistic.set(Statistic.MEDIAN);

        model.kind.set(ChartSpec.Kind.HISTOGRAM);
        assertThat(model.spec()).hasValue(ChartSpec.parse("histogram x=price"));
        model.kind.set(ChartSpec.Kind.BAR);
        assertThat(model.spec()).hasValue(ChartSpec.parse("bar x=kind y=price measure=median"));

        model.kind.set(ChartSpec.Kind.STACKED);
        model.statistic.set(Statistic.MEAN);
        assertThat(model.figure.problem().getValue()).contains("only a count or a sum");
    }

    @Test
    void theMeasureTitleAndFormatAreKeptForTheNextRunAndInThePack() {
        sales();
        ChartViewModel model = open("SELECT kind, price, id FROM shop.sales");
        model.kind.set(ChartSpec.Kind.BAR);
        model.x.set("kind");
        model.y.set("price");
        model.statistic.set(Statistic.RATIO);
        assertThat(model.figure.isIdle())
                .as("until there is a column to divide by")
                .isTrue();
        model.per.set("id");
        ChartData read = model.figure.value().orElseThrow();

        model.style.set(new ChartStyle("A \"share\"", NumberStyle.PERCENT));
        model.saveAsExploration("Shares", "", () -> {});

        ChartSpec expected =
                ChartSpec.parse("bar x=kind y=price measure=ratio per=id format=percent title=\"A \"\"share\"\"\"");
        assertThat(model.figure.value()).as("the rows are not read again").containsSame(read);
        assertThat(workbench.packs().get("my-shop").exploration("shares").chart())
                .hasValue(expected);
        assertThat(open("SELECT * FROM shop.sales").spec()).hasValue(expected);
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
