package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.SavedConnection;
import forager.app.Workbench;
import forager.engine.hs2.ConnectionProfile;
import forager.sandbox.Sandbox;
import forager.store.BlobPath;
import forager.testing.FaultProxy;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.TaxiData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.scene.input.Clipboard;
import javafx.stage.WindowEvent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Storage, queries, and what the window does after things went wrong. */
@UsesWindow
class EverydayTest {
    private final Rig rig = new Rig(Target.LOCAL);

    boolean onRealDisplay() {
        return false;
    }

    @BeforeEach
    void saveTheSandbox() {
        Servers.hive(4);
        rig.environment.remove(Workbench.STORAGE_VARIABLE);
        rig.workbench.settingsStore().save("", Sandbox.storageEntry(), "");
        rig.run("demo", "--rows", 100).succeeded();
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private Driver open() throws TimeoutException {
        return new Driver(rig, new MemoryVault(), onRealDisplay());
    }

    @Test
    void blobsAreBrowsedPreviewedCopiedMovedAndDeleted() throws Exception {
        BlobPath container = new BlobPath(rig.database, "");
        for (int i = 0; i < 205; i++) {
            rig.write("up/many/" + i, "");
        }
        rig.write("up/out/000000_0", "1\u0001first\n2\u0001\\N\n");
        rig.write("up/readme.txt", "Hello\n");
        rig.write("chosen.txt", "chosen");
        rig.run("upload", rig.folder.resolve("up"), "--to", container).succeeded();

        try (Driver window = open()) {
            window.click("Storage");
            window.fire("#container-" + container);
            window.awaitText("3 items");
            window.doubleClick("many");
            window.awaitText("200 items so far");
            window.click("#more-blobs");
            window.awaitText("205 items");

            window.click(".crumbs .button");
            window.doubleClick("out");
            window.click("000000_0");
            window.awaitText("1^Afirst");
            window.screenshot("storage");
            window.click("#copy-abfss");
            assertThat(window.ask(() -> Clipboard.getSystemClipboard().getString()))
                    .isEqualTo("abfss://" + container + "@devstoreaccount1.dfs.core.windows.net/out/000000_0");
            window.click("#download");
            window.await("it is downloaded", () -> Files.exists(rig.folder.resolve("chosen/000000_0")));

            window.click(".crumbs .button");
            window.click("out");
            window.click("#save-output");
            window.await("it is saved", () -> Files.exists(rig.folder.resolve("out.csv")));
            assertThat(rig.folder.resolve("out.csv")).hasContent("\uFEFFc1,c2\n1,first\n2,");

            window.click("#delete-blobs");
            window.awaitText("This deletes out/ and all in it");
            window.click("Delete");
            window.awaitText("2 items");
            window.click("Upload…");
            window.find("chosen.txt");
        }
        try (Driver window = open()) {
            window.await(
                    "the restored tab has listed a folder",
                    () -> window.everyText().matches("(?s).*(\n[1-9][0-9]* items?|This folder is empty).*"));
        }
    }

    @Test
    void theNextStartOffersToResumeWhatWasInterrupted() throws Exception {
        Path files = rig.edgeFiles();
        Path last = files.resolve("trip_fare_12.csv");
        String whole = Files.readString(last);
        Files.writeString(last, whole + "CUT");
        rig.runPack("load", "taxi", files).failed(1);
        Files.writeString(last, whole);
        try (FaultProxy proxy = new FaultProxy(Sandbox.AZURITE_PORT)) {
            rig.environment.put(Workbench.STORAGE_VARIABLE, proxy.storageConnectionString());

            proxy.rule = request -> request.startsWith("PUT") && request.contains("trip_data_3")
                    ? new FaultProxy.Status(400)
                    : FaultProxy.Simple.PASS;
            rig.run("upload", files, "--to", rig.database).failed(1);
            proxy.rule = request -> FaultProxy.Simple.PASS;

            try (Driver window = open()) {
                window.awaitText("Unfinished: Upload to " + rig.database);
                window.awaitText("Unfinished: Load taxi into " + rig.database + " on local");
                window.screenshot("unfinished");
                window.click("Resume");
                window.click("Resume");
                window.await(
                        "both are done",
                        () -> window.lines().contains(rig.database)
                                && window.all(".job-cancel").isEmpty());
            }
            assertThat(rig.run("upload", files, "--to", rig.database).succeeded())
                    .doesNotContain("uploaded");
            assertThat(rig.runPack("explore", "taxi/monthly-counts").succeeded())
                    .isEqualTo(TaxiData.EDGE.expected("monthly-counts"));
        }
    }

    @Test
    void aQueryThatIsNeverAnsweredCanBeCancelledAndItsTextSurvivesACrash() throws Exception {
        String join = "SELECT * FROM (SELECT 'a' AS medallion) t JOIN (SELECT 'b' AS medallion) f";
        try (FaultProxy proxy = new FaultProxy(Sandbox.port(4));
                Driver window = open()) {
            window.click("#add-connection");
            window.click("JDBC URL");
            window.type("#url", "jdbc:hive2://127.0.0.1:" + proxy.port() + "/;user=analyst");
            window.type("#connection-name", "flaky");
            window.click("Save");
            window.awaitText("Enter the password of analyst on 127.0.0.1");
            window.screenshot("ask-password");
            window.type("#asked-secret", "sandbox");
            window.click("OK");
            window.awaitText("Connected · HiveQL");

            window.click("#open-query");

            AtomicBoolean hung = new AtomicBoolean();
            proxy.rule = request -> request.contains("medallion") && !hung.getAndSet(true)
                    ? FaultProxy.Simple.HANG
                    : FaultProxy.Simple.PASS;
            window.type("#query-text", join);
            window.click("#run-query");
            window.await("the query has been sent", hung::get);
            window.await(
                    "the status line has it", () -> window.texts(".job-name").contains("Query on flaky"));
            // The window is still open, as it is at the moment of a crash.
            window.await("the text is on disk", () -> rig.drafts().equals(List.of(join)));

            window.interact(
                    () -> window.stage.fireEvent(new WindowEvent(window.stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
            window.awaitText("Still running: Query on flaky");
            window.click("Cancel");
            window.click(".job-cancel");
            window.click("Run again");
            window.find("f.medallion");
            assertThat(window.everyText()).contains("t.medallion", "1 row");
            window.screenshot("query");
        }
        try (Driver window = open()) {
            window.click("Cancel");
            assertThat(window.editorText()).isEqualTo(join);
        }
    }

    @Test
    void theFormWarnsOfAPasswordInTheClearAndKeepsEveryOption() throws Exception {
        try (Driver window = open()) {
            window.click("#add-connection");
            window.click("Host and port");
            // Nothing connects to it: the host is changed before the form is saved.
            window.type("#host", "far.invalid");
            window.type("#user", "ann");
            window.awaitText("the password travels to far.invalid unencrypted");
            window.screenshot("connection-warning");
            window.click("#tls");
            window.await("the warning has gone", () -> !window.everyText().contains("unencrypted"));

            window.type("#host", "127.0.0.1");
            window.type("#port", 1);
            window.click("Kerberos");
            window.type("#server-principal", "hive/_HOST@FORAGER.TEST");
            window.type("#keytab", rig.folder.resolve("absent.keytab"));
            window.screenshot("connection-kerberos");
            window.click("Network and session");
            window.type("#queue", "analysts");
            window.type("#session-settings", "set a.b = 1;\n\nc=2");
            window.click("#read-only");
            window.screenshot("connection-options");
            window.click("Save");
            window.awaitText("Cannot reach 127.0.0.1:1");
            ConnectionProfile saved = new ConnectionProfile(
                    "jdbc:hive2://127.0.0.1:1/default;ssl=true;principal=hive/_HOST@FORAGER.TEST",
                    "ann",
                    rig.folder.resolve("absent.keytab").toString(),
                    "",
                    "",
                    "analysts",
                    Map.of("a.b", "1", "c", "2"),
                    true,
                    "");
            assertThat(rig.workbench.settingsStore().read().connections())
                    .extracting(SavedConnection::profile)
                    .containsExactly(saved);
            window.screenshot("connection-failed");

            window.click("#edit-connection");
            window.type("#connection-name", "renamed");
            window.click("#add-storage");
            window.click("Entra ID");
            window.screenshot("storage-entra");
            window.click("Cancel");
            window.click("Save");
            window.await(
                    "it is renamed",
                    () -> rig.workbench
                            .settingsStore()
                            .read()
                            .connection("renamed")
                            .isPresent());
            assertThat(rig.workbench.settingsStore().read().connections())
                    .extracting(SavedConnection::profile)
                    .containsExactly(saved);
        }
    }
}
