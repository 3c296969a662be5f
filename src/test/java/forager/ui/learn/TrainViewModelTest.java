package forager.ui.learn;

import static org.assertj.core.api.Assertions.assertThat;

import forager.feature.learn.Learner;
import forager.feature.pack.TaskKind;
import forager.ui.WindowlessTest;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TrainViewModelTest extends WindowlessTest {
    private final TrainViewModel model = new TrainViewModel(
            scope,
            connection,
            dialogs,
            () -> workbench.trainer(Optional.empty()),
            workbench.models(),
            workbench.packs());

    @Test
    void aModelIsTrainedListedAndDeleted() {
        model.useTable(sales());
        model.startFromForm();
        assertThat(model.problem.get()).isEqualTo("Choose the column to predict.");
        model.target.set("price");
        assertThat(model.task.get()).isEqualTo(TaskKind.REGRESSION);
        model.learner.set(Learner.LINEAR);
        cancel(model.training, model::startFromForm);
        model.startFromForm();
        assertThat(valueOf(model.training).card().request().target()).isEqualTo("price");
        assertThat(valueOf(model.runs)).hasSize(1);
        model.delete(valueOf(model.runs));
        assertThat(valueOf(model.runs)).isEmpty();
    }

    @Test
    void aHalfTypedTableIsNoErrorUntilTrainIsPressed() {
        model.table.set("shop.sa");
        assertThat(model.problem.get()).isEmpty();
        model.startFromForm();
        assertThat(model.problem.get()).isEqualTo("There is no table shop.sa.");
    }
}
