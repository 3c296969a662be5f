package forager.ui.connections;

import static org.assertj.core.api.Assertions.assertThat;

import forager.store.Account;
import forager.store.StorageEntry;
import forager.testing.Servers;
import forager.ui.WindowlessTest;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StorageViewModelTest extends WindowlessTest {
    @Test
    void anEntryIsTestedSavedAndEdited() {
        Servers.azurite();
        StorageViewModel model =
                new StorageViewModel(scope, workbench.settingsStore(), workbench::storage, Optional.empty());
        model.credential.set(StorageViewModel.Credential.CONNECTION_STRING);
        model.secret.set("nonsense");
        model.startTest();
        assertThat(problemOf(model.test)).isNotEmpty();
        model.secret.set(Account.emulatorConnectionString());
        model.container.set(rig.database);
        model.startTest();
        assertThat(valueOf(model.test)).contains(rig.database + " will be created");
        model.startSave();

        StorageEntry saved = valueOf(model.save).settings().storage().get(0);
        StorageViewModel edit =
                new StorageViewModel(scope, workbench.settingsStore(), workbench::storage, Optional.of(saved));
        edit.name.set("renamed");
        edit.startSave();
        assertThat(valueOf(edit.save).settings().storage())
                .extracting(StorageEntry::name)
                .containsExactly("renamed");
    }
}
