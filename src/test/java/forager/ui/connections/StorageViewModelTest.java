package forager.ui.connections;

import static org.assertj.core.api.Assertions.assertThat;

import forager.store.Account;
import forager.store.S3Accounts;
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

    private StorageViewModel model(Optional<StorageEntry> existing) {
        return new StorageViewModel(scope, workbench.settingsStore(), workbench::storage, existing);
    }

    @Test
    void aBucketIsTestedSavedAndTestedAgainWithItsKeptKey() {
        Servers.s3();
        StorageViewModel model = model(Optional.empty());
        model.service.set(StorageViewModel.Service.S3);
        model.account.set("sandbox");
        model.secret.set(S3Accounts.SANDBOX_KEY);
        model.container.set("sandbox");
        model.startTest();
        assertThat(problemOf(model.test)).contains("region");
        model.endpoint.set(S3Accounts.SANDBOX.endpoint());
        model.startSave();

        StorageViewModel edit =
                model(Optional.of(valueOf(model.save).settings().storage().get(0)));
        edit.startTest();
        assertThat(valueOf(edit.test)).isEqualTo("Signed in, and found the bucket sandbox.");
    }

    @Test
    void aDataLakeDirectorysSasGivesItsPrefixAndAnAbfssAddress() {
        StorageViewModel model = model(Optional.empty());
        model.credential.set(StorageViewModel.Credential.SAS_URL);
        model.secret.set("https://lake.dfs.core.windows.net/raw/team/ann?sv=1&sr=d&sdd=2&sig=abc");
        model.startSave();
        StorageEntry saved = valueOf(model.save).settings().storage().get(0);
        assertThat(saved.addressOf(saved.root())).isEqualTo("abfss://raw@lake.dfs.core.windows.net/team/ann");
    }
}
