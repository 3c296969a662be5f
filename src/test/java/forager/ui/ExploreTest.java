package forager.ui;

import forager.core.job.Quantities;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** A table is understood by clicking, in the window. */
@UsesWindow
class ExploreTest {
    boolean onRealDisplay() {
        return false;
    }

    @Test
    void aTableIsFilteredByMouseAndKeyboardSavedAndOpenedAgain() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 60_000).succeeded();
            rig.sql(
                    "CREATE TABLE demo.rides AS SELECT pickup_datetime, pickup_longitude, pickup_latitude, payment_type, total_amount, tip_amount, trip_distance, passenger_count FROM demo.trip JOIN demo.fare USING (medallion, hack_license, pickup_datetime)");
            String byCard = rig.sql("SELECT count(*) FROM demo.rides WHERE payment_type = 'CRD'")
                    .lines()
                    .toList()
                    .get(1);
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {

                window.expand("demo");
                window.doubleClick("rides");
                window.awaitText("✓ Exact");
                Node bars = window.find("#tile-bars-payment_type .picture");
                window.interact(bars::requestFocus);
                window.press(KeyCode.HOME);
                window.press(KeyCode.ENTER);
                window.awaitText("payment_type = CRD");
                window.awaitText(Quantities.exact(Long.parseLong(byCard)));

                window.screenshot("explore");
                window.click("#tile-time-pickup_datetime .picture");
                window.awaitText("pickup_datetime:month = 2013-0");
                window.click("#undo");

                window.click("#compare");
                window.click("Compare");
                window.awaitText("against the rest");
                window.screenshot("explore-compare");
                window.click("#undo");
                window.click("Pivot");
                window.choose("#pivot-rows", "payment_type");
                window.awaitRow("#pivot", "Total", Quantities.exact(Long.parseLong(byCard)));
                window.click("Rows");
                window.find("#selected-rows");

                window.click("#save-dashboard");
                window.type("#dashboard-title", "By card");
                window.click("Save");
                window.awaitText("Saved as By card");
                window.click("Saved");
                window.doubleClick("By card");
                window.awaitText("Reads demo.rides on Local");
            }
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.awaitText("Reads demo.rides on Local");
                window.awaitText(Quantities.exact(Long.parseLong(byCard)));
                window.click("#open-query");
                window.type("#query-text", "SELECT payment_type AS paid_by FROM demo.rides");
                window.click("#run-script");
                window.find("#result");
                window.click("#explore-result");
                window.find("#tile-bars-paid_by .picture");
            }
        }
    }
}
