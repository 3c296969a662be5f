package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.TaxiData;
import org.junit.jupiter.api.Test;

/** The walkthrough in the window, by an analyst who may only read the administrator's tables. */
@UsesWindow
class LimitedAnalystTest {
    @Test
    void exploresSamplesToLocalAndThenToADatabaseOfTheirOwn() throws Exception {
        try (Rig admin = new Rig(Servers.secured());
                Rig rig = new Rig(Target.LOCAL).withoutStorage();
                Driver window = new Driver(rig, new MemoryVault(), false)) {
            admin.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
            admin.sql("GRANT SELECT ON DB.trip TO USER analyst; GRANT SELECT ON DB.fare TO USER analyst");
            window.click("#add-connection");
            window.click("Host and port");
            window.type("#host", "127.0.0.1");
            window.type("#port", Servers.SECURED_PORT);
            window.type("#user", "analyst");
            window.type("#password", "sandbox");
            window.click("Save");

            window.find("#databases");
            window.openOverview();
            window.awaitText("until you press Run");
            window.type("#param-database", admin.database);
            window.type("#param-min_trips", 1);
            window.click("#run-overview");
            assertThat(window.bars("tip-classes")).contains("Trips $0–5=15");

            window.click("#open-downsample");
            window.type("#sample-fraction", "100%");
            window.click("#start-downsample");
            window.awaitText("You lack ownership of the database " + admin.database);
            window.screenshot("downsample-no-right");
            window.click("#sample-to-local");
            window.awaitText(
                    "On Local, " + admin.database + ".nyctaxi_downsampled_dataset holds 13 rows of the 23 drawn");

            window.click("#job-details");
            window.click("On the cluster");
            window.type("#sample-table", rig.table("mine"));
            window.click("#start-downsample");
            window.awaitText(rig.table("mine") + " holds 13 rows");
            assertThat(admin.tables()).containsExactly("fare", "trip");
            assertThat(rig.rowsOf(admin.table("nyctaxi_downsampled_dataset"))).hasSize(13);

            window.menu("Show the log");
            window.awaitText("Refused: SQLState 42000");
        }
    }
}
