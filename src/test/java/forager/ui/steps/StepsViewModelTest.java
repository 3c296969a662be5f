package forager.ui.steps;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.sql.TableName;
import forager.feature.steps.Recipes;
import forager.feature.steps.Step;
import forager.present.results.ResultStore;
import forager.ui.WindowlessTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepsViewModelTest extends WindowlessTest {
    private static final Step KINDS = new Step.Distinct(List.of("kind"));
    private final TableName sales = sales();

    private StepsViewModel open() {
        return new StepsViewModel(scope, connection, consent, home, workbench.recipes(), this::fragments, sales);
    }

    @Test
    void stepsArePreviewedAndStoredAndTheirOutcomeLastsUntilTheyChange() {
        StepsViewModel model = open();
        model.put(0, KINDS);
        assertThat(valueOf(model.preview).rows().rows()).hasSize(2);
        assertThat(open().steps).containsExactly(KINDS);
        cancel(model.run, model::runAll);
        model.runAll();
        ResultStore outcome = model.result.get().orElseThrow().store();
        assertThat(outcome.size()).isEqualTo(2);
        model.steps.clear();
        assertThat(model.result.get()).isEmpty();
        assertThat(isReleased(outcome)).isTrue();
    }

    @Test
    void onlyANewTableIsWrittenAndSavedStepsAreReplacedOnlyWithConsent() {
        StepsViewModel model = open();
        model.put(0, KINDS);
        model.write("shop.sales", "");
        assertThat(problemOf(model.write)).isNotEmpty();
        model.write("shop.kinds", "");
        assertThat(valueOf(model.write)).isEqualTo("Wrote 2 rows to shop.kinds.");
        model.save("mine", List.of(KINDS));
        dialogs.agrees = false;
        model.save("mine", List.of(new Step.Drop(List.of("id"))));
        assertThat(open().saved).extracting(Recipes.Recipe::steps).containsExactly(List.of(KINDS));
    }
}
