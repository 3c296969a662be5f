package forager.ui.connections;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.SavedConnection;
import forager.ui.WindowlessTest;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ConnectionViewModelTest extends WindowlessTest {
    /** Local stands in for the cluster, so nothing connects to an address in the form. */
    private ConnectionViewModel open(Optional<SavedConnection> existing) {
        return new ConnectionViewModel(
                scope,
                workbench.settingsStore(),
                (saved, secrets) -> workbench.local(),
                new StorageChoice(settings),
                existing);
    }

    @Test
    void aPastedUrlIsSavedWithoutItsPasswordAndIsEditedInFields() {
        ConnectionViewModel model = open(Optional.empty());
        model.kind.set(ConnectionViewModel.Kind.URL);
        model.url.set("jdbc:hive2://far.invalid:10000/default;user=ann;password=hunter2");
        assertThat(model.exposure.get()).contains("unencrypted");
        model.startSave();
        SavedConnection saved =
                valueOf(model.save).settings().connection("far.invalid").orElseThrow();
        assertThat(saved.toString()).doesNotContain("hunter2");
        assertThat(rig.vault.find("hive ann@far.invalid:10000")).contains("hunter2");

        ConnectionViewModel edit = open(Optional.of(saved));
        assertThat(edit.kind.get()).isEqualTo(ConnectionViewModel.Kind.SERVER);
        assertThat(edit.user.get()).isEqualTo("ann");
        edit.startTest();
        assertThat(valueOf(edit.test)).startsWith("Connected.");
        model.startSave();
        assertThat(problemOf(model.save)).startsWith("There is already a connection");
    }

    @Test
    void aClusterOnHdInsightNeedsAUser() {
        ConnectionViewModel model = open(Optional.empty());
        model.cluster.set("mine");
        model.startSave();
        assertThat(problemOf(model.test)).isEqualTo("Enter the user to log in as.");
    }
}
