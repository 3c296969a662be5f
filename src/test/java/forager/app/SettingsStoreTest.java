package forager.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.job.BadRequest;
import forager.engine.hs2.ConnectionProfile;
import forager.engine.hs2.HiveUrl;
import forager.store.Account;
import forager.store.StorageEntry;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsStoreTest {
    private final Rig rig = new Rig(Target.LOCAL);
    private final SettingsStore settingsStore = rig.workbench.settingsStore();
    private final Path file = rig.workbench.home().folder().resolve("settings/settings.json");

    @AfterEach
    void close() {
        rig.close();
    }

    private static SavedConnection connection(String name, String host) {
        return SavedConnection.of(name, ConnectionProfile.of(HiveUrl.parse("jdbc:hive2://" + host + ":1"), "ann"), "");
    }

    @Test
    void aPasswordGoesToTheKeyRingAndLeavesWithItsConnection() {
        assertThat(settingsStore.save("", connection("prod", "127.0.0.1"), new TypedSecrets("hunter2", "")))
                .isTrue();
        settingsStore.save("prod", connection("renamed", "127.0.0.1"), TypedSecrets.NONE);
        assertThat(rig.vault.kept.values()).containsExactly("hunter2");
        assertThat(file).content().contains("\"format\" : 2", "renamed").doesNotContain("hunter2", "prod");

        settingsStore.deleteConnection("renamed");
        assertThat(rig.vault.kept).isEmpty();
    }

    @Test
    void aPasswordDoesNotFollowItsConnectionToAnotherHost() {
        settingsStore.save("", connection("prod", "127.0.0.1"), new TypedSecrets("hunter2", ""));
        settingsStore.save("prod", connection("prod", "127.0.0.2"), TypedSecrets.NONE);
        assertThat(rig.vault.kept).isEmpty();
    }

    @Test
    void eachContainersSasIsKeptApart() {
        Account account = Account.of("lake", "", Account.SignIn.SAS);
        settingsStore.save("", StorageEntry.of("one", account, "first", "", ""), "sig=1");
        settingsStore.save("", StorageEntry.of("two", account, "second", "", ""), "sig=2");
        assertThat(rig.vault.kept.values()).containsExactlyInAnyOrder("sig=1", "sig=2");
    }

    @Test
    void aTransferGoesOnOnlyInTheAccountWhereItBegan() {
        settingsStore.save("", StorageEntry.of("only", Account.EMULATOR, "data", "", ""), "");
        StorageEntry elsewhere =
                StorageEntry.of("only", Account.of("lake", "", Account.SignIn.ACCOUNT_KEY), "data", "", "");
        assertThatThrownBy(() ->
                        rig.workbench.storeFor(Transfers.Transfer.download(elsewhere, elsewhere.root(), rig.folder)))
                .hasMessageContaining("lake.blob");
    }

    @Test
    void aDraftAndTheHistoryKeepQueriesButNotSecrets() throws IOException {
        String query = """
                SELECT token, 'x' FROM t WHERE secret = 'no' AND a.sig=b.sig;
                UPDATE t
                SET token_count = 5 WHERE id = 7;
                SET hivevar:min_tokens=3;
                SELECT 'http://host:8080/a@b', 'wasb://c@a/x' FROM a JOIN b ON password=b.password;
                """;
        String text = query + """
                !connect jdbc:hive2://host -n ann -p hunter2
                SET hivevar:pwd=
                  hunter2;
                SET s3_secret_access_key TO 'hunter2';
                SET GLOBAL s3_secret_access_key = 'hunter2';
                SET VARIABLE password = 'hunter2';
                SET hivevar:tokenString=hunter2;
                ATTACH 'host=db user=ann password=hunter2' AS pg;
                CREATE EXTERNAL TABLE e (a int) LOCATION 's3a://KEY:a/hunter2@bucket/x';
                ALTER TABLE j SET TBLPROPERTIES ("a.password"="hunter2");
                SET fs.azure.account.key.a.blob.core.windows.net=hunter2;
                set fs.azure.sas.c.a = sv=1&sig=hunter2;
                CREATE SECRET (TYPE azure, CONNECTION_STRING 'AccountName=a;AccountKey=hunter2');
                CREATE TABLE j (a int) TBLPROPERTIES ('hive.sql.dbcp.password' = 'hunter2')""";
        rig.workbench
                .drafts()
                .save(new Drafts.Draft(
                        "1", "c", "Query", text, "", "", Map.of("hivevar:password", "hunter2", "hivevar:n", "1")));
        rig.workbench.history().add(new QueryHistory.Entry("c", text, 0, 0, "Done"));

        Drafts.Draft kept = rig.workbench.drafts().all().get(0);
        assertThat(kept.values()).containsOnlyKeys("hivevar:n");
        assertThat(List.of(
                        kept.text(),
                        rig.workbench.history().search("TOKEN select").get(0).text()))
                .allSatisfy(stored -> assertThat(stored).startsWith(query).doesNotContain("hunter2"));
    }

    @Test
    void aDraftBelongsToOneWindowAndFollowsItsFileUnlessItIsEdited() throws IOException {
        Path script = rig.write("a.hql", "SELECT 1");
        Drafts.Draft opened = Drafts.Draft.of("c", "a.hql", "SELECT 1", Optional.of(script));
        rig.workbench.drafts().save(opened);
        rig.workbench
                .drafts()
                .save(new Drafts.Draft(
                        "9", "c", "a.hql", "SELECT 'edited'", opened.file(), opened.savedDigest(), Map.of()));
        rig.write("a.hql", "SELECT 2");

        try (Workbench second = new Workbench(rig.environment, rig.vault, wanted -> "", warning -> {})) {
            assertThat(second.drafts().take(any -> true)).isEmpty();
            rig.workbench.close();
            assertThat(second.drafts().take(any -> true))
                    .extracting(Drafts.Draft::text)
                    .containsExactly("SELECT 2", "SELECT 'edited'");
        }
    }

    @Test
    void namesAreNotTakenTwice() {
        settingsStore.save("", connection("prod", "127.0.0.1"), TypedSecrets.NONE);
        assertThatThrownBy(() -> settingsStore.save("", connection("prod", "127.0.0.2"), TypedSecrets.NONE))
                .hasMessageContaining("already");
        assertThatThrownBy(() -> connection("Local", "127.0.0.1")).isInstanceOf(BadRequest.class);
    }

    @Test
    void connectionsFollowARenamedStorageEntry() {
        settingsStore.save("", StorageEntry.of("old", Account.EMULATOR, "data", "", ""), "");
        settingsStore.save(
                "",
                SavedConnection.of("prod", ConnectionProfile.of(HiveUrl.parse("jdbc:hive2://127.0.0.1:1"), ""), "old"),
                TypedSecrets.NONE);
        settingsStore.save("old", StorageEntry.of("new", Account.EMULATOR, "data", "", ""), "");
        assertThat(settingsStore.read().connections())
                .extracting(SavedConnection::storage)
                .containsExactly("new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"format\": 1, \"connec", "[]", "{\"format\": 1}", "\0\0\0\0"})
    void aDamagedFileIsKeptAsideAndReported(String damage) throws IOException {
        rig.write("home/settings/settings.json", damage);
        assertThat(rig.run("explore").err()).contains("settings.json is damaged");
        try (Stream<Path> files = Files.list(file.getParent())) {
            assertThat(files.filter(each -> each.toString().contains(".damaged-"))
                            .map(Rig::read))
                    .containsExactly(damage);
        }
    }

    @Test
    void aNewerFormatIsLeftAlone() throws IOException {
        rig.write("home/settings/settings.json", "{\"format\": 99}");
        assertThatThrownBy(() -> settingsStore.prefer("theme", () -> "DARK")).hasMessageContaining("newer Forager");
        assertThat(file).hasContent("{\"format\": 99}");
    }
}
