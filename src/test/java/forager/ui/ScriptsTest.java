package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.home.Examples;
import forager.core.job.Progress;
import forager.feature.pipeline.Pipeline;
import forager.store.Account;
import forager.store.BlobPath;
import forager.store.StorageEntry;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.scene.control.MenuButton;
import javafx.scene.control.PasswordField;
import org.junit.jupiter.api.Test;

/** Transforms and pipelines in the window, on Hive. */
@UsesWindow
class ScriptsTest {
    boolean onRealDisplay() {
        return false;
    }

    @Test
    void aTransformIsTriedAndRunAndAPipelineIsBackfilled() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 100).succeeded();
            StorageEntry entry = StorageEntry.of("emulator", Account.EMULATOR, StorageEntry.DEFAULT_CONTAINER, "", "");
            rig.workbench.settingsStore().save("", entry, "");
            rig.saveAsHive(Target.HIVE_4.connection(), "emulator");
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.choose("#connection", "hive");
                transform(rig, window);
                pipeline(rig, window);
            }
        }
    }

    @Test
    void aSliceThatMayHaveWrittenIsCalledDoneOnlyAtTheUsersWord() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 100).succeeded();
            rig.sql("CREATE TABLE t (n INT)");
            rig.write("half.json", """
                    {"name": "half", "properties": {"start": "2024-05-04", "end": "2024-05-05", "activities": [
                      {"name": "a", "type": "HDInsightHive", "scheduler": {"frequency": "Day"},
                       "typeProperties": {"script": "INSERT INTO t VALUES (1); SELECT 1 FROM missing"}}]}}""");
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.chosenFile = "half.json";
                window.menu("Open a pipeline…");
                window.click("#backfill");
                window.awaitText("4\nunsure");
                window.screenshot("pipeline-unsure");
                window.click("#accept-slice");
                window.awaitText("only if you have found all its rows");
                window.click("Call it done");
                window.awaitText("4\ndone");
            }
            assertThat(rig.sql("FROM t")).isEqualTo("n\n1\n");
        }
    }

    @Test
    void aHaltIsShownUntilItIsSettledAndASecureValueNever() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 100).succeeded();
            String state = "9dc692649ad2231c7095/44575cf5b28512d75644_1714780800_1714867200.json";
            rig.write(
                    "home/pipelines/" + state,
                    Files.readString(Path.of("src/test/resources/release-0.1.0/pipelines/states", state)));
            rig.write("killed.json", """
                    {"name": "killed", "properties": {"start": "2024-06-01", "end": "2024-06-02",
                     "parameters": {"p": {"type": "SecureString", "defaultValue": "SEKRET"}},
                     "activities": [{"name": "build", "type": "HDInsightHive", "scheduler": {"frequency": "Day"},
                      "typeProperties": {"script": "SELECT '@{pipeline().parameters.p}'"}}]}}""");
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.chosenFile = "killed.json";
                window.menu("Open a pipeline…");
                window.awaitText("halted by build, 2024-05-04 to 2024-05-05");
                window.awaitText("SELECT '(secret not saved)'");
                assertThat((PasswordField) window.find("#parameter-p"))
                        .extracting(PasswordField::getPromptText)
                        .isEqualTo("set in the pipeline's files");
                window.click("#backfill");
                window.awaitText("1 waiting. The pipeline is halted.");
                window.click("#accept-halt");
                window.awaitText("only if you have found all its rows");
                window.click("Call it done");
                window.awaitText("Settled build");
                window.click("#backfill");
                window.awaitText("1\ndone");
            }
        }
    }

    @Test
    void aSecretVariableIsInNoExplorationOrHistory() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 100).succeeded();
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.click("#open-query");
                window.type("#query-text", "SET hivevar:db_pw=SEKRET; SELECT 'a' AS kind, length('${db_pw}') AS n");
                window.menu("Run all");
                window.awaitRow("#result", "1", "a", "6");
                window.click("Chart");
                window.find("#result-chart");
                window.click("#save-exploration");
                window.type("#exploration-title", "Lengths");
                window.click("Save");
                window.awaitText("seems to hold a password or a key");
            }
            assertThat(rig.workbench.history().search("length"))
                    .singleElement()
                    .asString()
                    .doesNotContain("SEKRET");
        }
    }

    private static void transform(Rig rig, Driver window) throws IOException {
        window.menu("Transform with Python");
        Path ran = rig.folder.resolve("ran");
        window.chosenFile = rig.write("broken.py", "# output: n int\nopen(r'%s', 'w')\nprint(1 / 0)".formatted(ran))
                .getFileName()
                .toString();
        window.click("#choose-script");
        window.type("#transform-source", "SELECT 1 AS n");
        window.awaitText("n int");
        assertThat(ran).doesNotExist();
        window.click("#try-transform");
        window.awaitText("File \"broken.py\", line 3");
        window.screenshot("transform-failed");

        MenuButton examples = (MenuButton) window.find("#examples");
        window.interact(examples.getItems().get(1)::fire);
        window.awaitText("visitor, impressions, conversions");
        String[] signup = {"ada", "signup", "2013-11-03 01:00:00 EST", "1", "banner at 2013-11-03 01:50:00 EDT"};
        window.click("#try-transform");
        window.awaitRow("#tried", signup);
        window.screenshot("transform");
        window.click("#run-transform");
        window.awaitRow(
                "#transformed", Stream.concat(Stream.of("1"), Stream.of(signup)).toArray(String[]::new));
        window.type("#transform-table", rig.table("paths"));
        window.click("#run-transform");
        window.awaitText("Wrote 2 rows");
    }

    private static void pipeline(Rig rig, Driver window) throws IOException {
        Path logs = Examples.copyTo(rig.workbench.examplesFolder()).resolve("game-logs");
        rig.run("upload", logs.resolve("minutes-played.hql"), "--to", "game-logs", "--replace")
                .succeeded();
        String month = "sessions/yearno=2024/monthno=05";
        rig.storage().store().deleteFolder(new BlobPath("game-logs", month), new Progress());
        rig.storage()
                .store()
                .write(new BlobPath("game-logs", month + "/dayno=05/log.csv"), "1,x,many\n", new Progress());
        rig.run("upload", logs.resolve(month + "/dayno=04"), "--to", "game-logs/" + month + "/dayno=04")
                .succeeded();

        window.menu("Open the example pipeline");
        window.awaitText("dayno=04");
        window.click("#backfill");
        window.awaitText("4\nrunning");
        window.awaitText("1 waiting, 1 done, 1 failed");
        window.click("#day-2024-05-05");
        window.listJobs();
        window.click("Log");
        window.awaitText("Attempt 2");
        window.screenshot("pipeline");

        rig.run("upload", logs, "--to", "game-logs", "--replace").succeeded();
        window.click("#keep-schedule");
        window.awaitText("6\ndone");
        assertThat(window.texts("#day-2024-05-05")).containsExactly("5\nfailed");
        window.click("#run-slice");
        window.awaitText("5\ndone");

        window.click("#open-query");
        window.type("#query-text", "SELECT '${day}'");
        window.click("#export-pipeline");
        window.screenshot("pipeline-export");
        window.click("Export");
        window.awaitText("Upload Query.pipeline.hql");
        assertThat(Pipeline.read(rig.folder.resolve("Query.json")).parameters()).containsOnlyKeys("day");
    }
}
