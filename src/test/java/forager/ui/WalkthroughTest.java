package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Workbench;
import forager.core.home.Vault;
import forager.sandbox.Sandbox;
import forager.store.Account;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.TaxiData;
import forager.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** The whole job in the window, against the sandbox. */
@UsesWindow
class WalkthroughTest {
    boolean onRealDisplay() {
        return false;
    }

    Vault vault() {
        return new MemoryVault();
    }

    @Test
    void anAnalystConnectsLoadsBrowsesExploresAndDownsamples() throws Exception {
        Servers.hive(4);
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.environment.remove(Workbench.STORAGE_VARIABLE);
            Vault vault = vault();
            try (Driver window = new Driver(rig, vault, onRealDisplay())) {
                seeGeneratedData(window);
                connect(window);
                assertThat(vault.find("hive analyst@127.0.0.1:21000")).contains("sandbox");
                load(window, rig);
                explore(window, rig);
                browse(window, rig);
                upload(window, rig);
                downsample(window, rig);
            }
        }
    }

    private static void seeGeneratedData(Driver window) throws IOException {
        window.click("#try-example");
        window.awaitText("These trips are generated");
        assertThat(window.bars("monthly-counts")).hasSize(24).contains("Trips Jan=17065", "Fares Dec=16135");
        window.find("#exploration-busy-drivers");
        window.screenshot("overview-demo");
        window.click("Saved");
        window.click("#explore-pickup-density");
        window.find("#exploration-pickup-density .chart-pane");
        window.screenshot("exploration-density");
    }

    private static void connect(Driver window) throws IOException {
        window.click(".side-bar .tab");
        window.click("#add-connection");
        window.screenshot("connection-hdinsight");
        window.click("Host and port");
        window.type("#host", "127.0.0.1");
        window.type("#port", Sandbox.port(4));
        window.type("#user", "analyst");
        window.type("#password", "wrong");
        window.type("#connection-name", "cluster");
        window.click("Test");
        window.awaitText("refused the login of analyst");
        window.screenshot("connection-refused");
        window.type("#password", "sandbox");
        assertThat(window.everyText()).as("once the password is corrected").doesNotContain("refused the login");

        window.click("#add-storage");
        window.click("Connection string");
        window.type("#storage-secret", Account.emulatorConnectionString());
        window.type("#container", Sandbox.CONTAINER);
        window.click("Test");
        window.awaitText("found the container sandbox");
        window.screenshot("storage-entry");
        window.click("Save");
        window.await(
                "the storage dialog has closed",
                () -> window.all("#storage-secret").isEmpty());

        window.click("Test");
        window.awaitText("Connected. The server has");
        window.click("Save");
        window.find("#databases");
        window.awaitText("Connected · HiveQL");
        window.screenshot("databases");
        window.openOverview();
        window.awaitText("nothing is read on cluster until you press Run");
        window.screenshot("overview-not-run");
    }

    private static void load(Driver window, Rig rig) throws IOException {
        Path files = rig.edgeFiles();
        Path trips = files.resolve("trip_data_3.csv");
        String whole = Files.readString(trips);
        Files.writeString(trips, whole + "CUT_OFF,DRI");
        window.menu("Load a pack's files");
        window.type("#data-path", files);
        window.type("#load-database", rig.database);
        window.awaitText("8 files");
        window.click("#start-load");
        window.awaitText("In trip_data_3.csv, line 8 is broken");
        window.screenshot("load-failed");

        Files.writeString(trips, whole);
        window.click("Try again");
        window.awaitText("Loaded 47 rows from 8 files");
        window.screenshot("load-done");
    }

    private static void explore(Driver window, Rig rig) throws IOException {
        window.click("#loaded-overview");
        window.type("#param-min_trips", "1 OR 1=1");
        window.click("#run-overview");
        window.awaitText("min_trips must be a whole number");
        window.type("#param-min_trips", 1);
        window.listJobs();
        window.click("#run-overview");
        window.find(".vertex-bar");
        window.screenshot("overview-running");

        assertThat(window.bars("monthly-counts"))
                .containsExactly(
                        "Trips Jan=14",
                        "Trips Mar=6",
                        "Trips Oct=2",
                        "Trips Dec=1",
                        "Fares Jan=14",
                        "Fares Mar=7",
                        "Fares Oct=1",
                        "Fares Dec=2");
        assertThat(window.bars("tip-classes"))
                .containsExactly(
                        "Trips $0=2",
                        "Trips $0–5=15",
                        "Trips $5–10=2",
                        "Trips $10–20=2",
                        "Trips over $20=1",
                        "Trips invalid=2");
        assertThat(window.bars("busy-drivers"))
                .containsExactly("Trips TIP_EDGES · DRIVER_A=5", "Trips TIP_EDGES · DRIVER_B=3");
        assertThat(window.texts("#headlines .figure")).containsExactly("23", "24", "83.3%", "17.4%");
        assertThat(window.everyText())
                .contains("Trips and fares differ in Mar, Oct, Dec.")
                .doesNotContain("These trips are generated");

        window.click("Timeline");
        assertThat(window.texts("#timeline .vertex-name")).contains("Map 1", "Reducer 2");
        assertThat(window.ask(((ScrollPane) window.find(".dialog-pane .scroll-pane"))::getHeight))
                .as("room for many rows")
                .isGreaterThanOrEqualTo(200);
        window.screenshot("timeline");
        window.click("Close");
        window.click("#toggle-jobs");

        window.click("#exploration-monthly-counts .save-rows");
        window.click("#exploration-monthly-counts .save-chart");
        Waiting.until(
                "both are saved",
                () -> Stream.of("csv", "png")
                        .allMatch(type -> Files.exists(rig.folder.resolve("monthly-counts." + type))));
        assertThat(rig.folder.resolve("monthly-counts.csv"))
                .hasContent("\uFEFF" + TaxiData.EDGE.expected("monthly-counts"));

        window.click("Rows");
        window.awaitText("10  (Oct)");
        window.click("#exploration-tip-classes .right-pill");
        window.awaitText("FROM `" + rig.database + "`.fare");
        window.screenshot("overview-rows-and-sql");
    }

    private static void browse(Driver window, Rig rig) throws IOException {
        window.type("#catalog-filter", rig.database);
        window.await("one database is left", () -> window.lines().equals(List.of("cluster", rig.database)));
        window.expand(rig.database);
        window.expand("trip");
        window.expand("partitions");
        window.find("month=12");
        assertThat(window.lines())
                .containsExactly(
                        "cluster",
                        rig.database,
                        "fare",
                        "trip",
                        "columns",
                        "partitions",
                        "month=1",
                        "month=3",
                        "month=10",
                        "month=12");

        window.click("month=10");
        window.awaitText("NO_FARE");
        window.awaitText("23 rows (");
        assertThat(window.everyText())
                .contains(
                        "External",
                        "Parquet",
                        "wasb://sandbox@devstoreaccount1/forager/" + rig.database + "/trip",
                        "2 rows");
        window.screenshot("table-rows");
        window.click("#show-files");
        // One directory from the load that failed, and one from the load that went on from it.
        window.awaitText("2 items");
        window.click("#tabs .tab:selected .tab-close-button");
        window.click("Columns");
        window.awaitText("passenger_count");
        window.screenshot("table-schema");
        window.click("Partitions");
        window.find("#partition-chart .chart-pane");
        window.screenshot("table-partitions");
        window.click("DDL");
        window.awaitText("CREATE EXTERNAL TABLE");
        window.screenshot("table-ddl");
    }

    private static void upload(Driver window, Rig rig) throws IOException {
        window.click("#open-upload");
        window.type("#upload-paths", rig.folder.resolve("edge"));
        window.type("#upload-pattern", "trip_data_*.csv");
        window.type("#upload-prefix", "raw/" + rig.database);
        window.click("#upload-paths");
        window.press(KeyCode.ENTER);
        window.awaitText("Uploaded 4 files");
        window.screenshot("upload-done");
    }

    private static void downsample(Driver window, Rig rig) throws IOException {
        window.openOverview();
        window.click("#open-downsample");
        window.type("#sample-fraction", "100%");
        window.click("#start-downsample");
        window.awaitText("holds 13 rows of the 23 drawn");
        window.click("#job-details");
        window.click(".export");
        window.click("Export");
        window.awaitText("Saved 13 rows");
        TaxiData.assertSameRows(
                Files.readString(rig.folder.resolve("nyctaxi_downsampled_dataset.csv"))
                        .substring(1),
                TaxiData.EDGE.expected("sample"));
        window.click(".export");
        window.click("Keep locally");
        window.click("Export");
        window.awaitText("Copied 13 rows");
        window.screenshot("downsample-done");
        window.click("Log");
        window.find("#job-log");
        window.screenshot("job-log");
        window.click("Close");

        window.type("#sample-seed", 2);
        window.click("#start-downsample");
        window.awaitText("already holds a sample (100% with seed 1)");
        window.screenshot("consent");
        window.click("Cancel");
        window.find("Run again");

        window.menu("Delete the connection…");
        window.click("Delete");
        window.awaitText("On this computer");
        assertThat(rig.sql("SELECT count(*) AS n FROM DB.nyctaxi_downsampled_dataset"))
                .isEqualTo("n\n13\n");
    }
}
