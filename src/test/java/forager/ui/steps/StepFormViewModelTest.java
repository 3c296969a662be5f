package forager.ui.steps;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.sql.TableName;
import forager.feature.steps.Aggregate;
import forager.feature.steps.Comparison;
import forager.feature.steps.Relation;
import forager.feature.steps.Step;
import forager.feature.steps.StepRunner;
import forager.ui.WindowlessTest;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StepFormViewModelTest extends WindowlessTest {
    @Test
    void aStepIsShownAsItIsAndIsCheckedAgainstTheColumnsBeforeIt() {
        TableName sales = sales();
        StepRunner runner =
                new StepRunner(rig.inSession(session -> session.catalog().get(sales)), fragments());
        Relation before = runner.plan(List.of(), workbench.local().dialect()).outcome();
        Step group = new Step.Group(List.of("kind"), List.of(new Aggregate(Aggregate.Measure.SUM, "price")));
        StepFormViewModel model = new StepFormViewModel(before, Optional.of(group));
        assertThat(model.check()).contains(group);
        model.kind.set(StepFormViewModel.StepKind.SORT);
        model.column.set("missing");
        assertThat(model.check()).isEmpty();
        assertThat(model.problem(model.column).getValue()).isEqualTo("There is no column missing at this step.");
    }

    @Test
    void aMistakeShowsBesideItsFieldUntilItIsCorrected() {
        TableName sales = sales();
        StepRunner runner =
                new StepRunner(rig.inSession(session -> session.catalog().get(sales)), fragments());
        StepFormViewModel model = new StepFormViewModel(
                runner.plan(List.of(), workbench.local().dialect()).outcome(), Optional.empty());
        assertThat(model.problem(model.column).getValue())
                .as("a blank field, before Enter")
                .isEmpty();
        assertThat(model.check()).isEmpty();
        assertThat(model.problem(model.column).getValue()).isEqualTo("Choose a column.");

        model.column.set("prise");
        assertThat(model.problem(model.column).getValue()).endsWith("Did you mean price?");
        model.column.set("price");
        model.value.set("ten");
        assertThat(model.problem(model.column).getValue()).isEmpty();
        assertThat(model.problem(model.value).getValue()).contains("is not a number");

        model.value.set("10");
        assertThat(model.problem(model.value).getValue()).isEmpty();
        assertThat(model.draft.get()).contains(new Step.Filter("price", Comparison.EQUAL, "10", ""));
    }
}
