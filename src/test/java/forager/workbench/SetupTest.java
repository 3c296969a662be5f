package forager.workbench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.job.BadRequest;
import forager.storage.Account;
import forager.storage.StorageEntry;
import forager.testing.Rig;
import forager.testing.Target;
import forager.warehouse.hive.HiveUrl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SetupTest {
    private final Rig rig = new Rig(Target.LOCAL);
    private final Setup setup = rig.workbench.setup();
    private final Path file = rig.workbench.home().folder().resolve("settings/settings.json");

    @AfterEach
    void close() {
        rig.close();
    }

    private static SavedConnection connection(String name, String host) {
        return SavedConnection.of(name, HiveUrl.parse("jdbc:hive2://" + host + ":1"), "ann", "");
    }

    @Test
    void aPasswordGoesToTheKeyRingAndLeavesWithItsConnection() {
        assertThat(setup.save("", connection("prod", "127.0.0.1"), "hunter2")).isTrue();
        setup.save("prod", connection("renamed", "127.0.0.1"), "");
        assertThat(rig.vault.kept.values()).containsExactly("hunter2");
        assertThat(file).content().contains("\"format\" : 1", "renamed").doesNotContain("hunter2", "prod");

        setup.deleteConnection("renamed");
        assertThat(rig.vault.kept).isEmpty();
    }

    @Test
    void aPasswordDoesNotFollowItsConnectionToAnotherHost() {
        setup.save("", connection("prod", "127.0.0.1"), "hunter2");
        setup.save("prod", connection("prod", "127.0.0.2"), "");
        assertThat(rig.vault.kept).isEmpty();
    }

    @Test
    void namesAreNotTakenTwice() {
        setup.save("", connection("prod", "127.0.0.1"), "");
        assertThatThrownBy(() -> setup.save("", connection("prod", "127.0.0.2"), ""))
                .hasMessageContaining("already");
        assertThatThrownBy(() -> connection("Local", "127.0.0.1")).isInstanceOf(BadRequest.class);
    }

    @Test
    void connectionsFollowARenamedStorageEntry() {
        setup.save("", StorageEntry.of("old", Account.EMULATOR, "data", "", ""), "");
        setup.save("", SavedConnection.of("prod", HiveUrl.parse("jdbc:hive2://127.0.0.1:1"), "", "old"), "");
        setup.save("old", StorageEntry.of("new", Account.EMULATOR, "data", "", ""), "");
        assertThat(setup.read().connections())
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
        rig.write("home/settings/settings.json", "{\"format\": 2}");
        assertThatThrownBy(() -> setup.prefer("theme", () -> "DARK")).hasMessageContaining("newer Forager");
        assertThat(file).hasContent("{\"format\": 2}");
    }
}
