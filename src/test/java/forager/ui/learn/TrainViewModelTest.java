package forager.ui.learn;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.SavedConnection;
import forager.engine.Warehouse;
import forager.engine.hs2.ConnectionProfile;
import forager.feature.learn.Learner;
import forager.feature.learn.TooManyRowsException;
import forager.feature.learn.Trainer;
import forager.feature.pack.TaskKind;
import forager.testing.Rig;
import forager.testing.Target;
import forager.ui.WindowlessTest;
import forager.ui.common.ConnectionContext;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TrainViewModelTest extends WindowlessTest {
    private final TrainViewModel model = new TrainViewModel(
            scope,
            connection,
            dialogs,
            () -> workbench.trainer(Optional.empty()),
            new TrainViewModel.OnLocal(
                    workbench.sampleStream(Optional.empty()), () -> workbench.trainer(Optional.empty()), () -> {}),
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
    void anAnalystWhoMayNotWriteTrainsOnASampleOnLocal() {
        try (Rig admin = new Rig(Target.HIVE_4)) {
            admin.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.t AS SELECT i % 17 AS a, 2 * (i % 17) + i % 3 AS y FROM (SELECT 1) one LATERAL VIEW posexplode(split(space(2999), ' ')) many AS i, v");
            var profile = new ConnectionProfile(Target.HIVE_4.connection(), "", "", "", "", "", Map.of(), true, "");
            Optional<SavedConnection> cluster = Optional.of(new SavedConnection("cluster", profile, ""));
            Warehouse warehouse = workbench.warehouse(cluster);
            var onCluster = new TrainViewModel(
                    scope,
                    new ConnectionContext(window, settings, cluster, warehouse),
                    dialogs,
                    () -> new Trainer(warehouse, workbench.models(), workbench.packs(), 100_000),
                    new TrainViewModel.OnLocal(
                            workbench.sampleStream(cluster), () -> workbench.trainer(Optional.empty()), () -> {}),
                    workbench.models(),
                    workbench.packs());
            onCluster.useTable(admin.table("t"));
            onCluster.target.set("y");
            onCluster.task.set(TaskKind.REGRESSION);
            onCluster.startFromForm();

            onCluster.sampleAndStart(
                    (TooManyRowsException) onCluster.training.failure().orElseThrow());

            assertThat(valueOf(onCluster.training).card().connection()).isEqualTo("local");
            assertThat(admin.tables()).containsExactly("t");
        }
    }

    @Test
    void aHalfTypedTableIsNoErrorUntilTrainIsPressed() {
        model.table.set("shop.sa");
        assertThat(model.problem.get()).isEmpty();
        model.startFromForm();
        assertThat(model.problem.get()).isEqualTo("There is no table shop.sa.");
    }
}
