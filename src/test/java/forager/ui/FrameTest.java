package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.SavedConnection;
import forager.app.TypedSecrets;
import forager.engine.hs2.ConnectionProfile;
import forager.engine.hs2.HiveUrl;
import forager.sandbox.Sandbox;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What is around the screens: menus, the guide, and what the window remembers. */
@UsesWindow
class FrameTest {
    boolean onRealDisplay() {
        return false;
    }

    @Test
    void aNewUserIsGuidedByKeyboardAndFindsTheWindowAsTheyLeftIt() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 3000, "--out", rig.folder.resolve("raw")).succeeded();
            rig.run("demo", "--rows", 100).succeeded();
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                followTheGuide(rig, window);
                window.press(KeyCode.CONTROL, KeyCode.K);
                window.type("#palette", "taxi weekday");
                window.screenshot("palette");
                window.press(KeyCode.ENTER);
                window.find("#exploration-hour-and-weekday");
                window.menu("New query");
                window.menu("Close the tab");
                window.menu("About Forager");
                window.awaitText("Licensed under Apache-2.0");
                window.screenshot("about");
                window.click("Close");
                window.interact(() -> window.stage.setWidth(1000));
                window.screenshot("narrow");
            }
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.find("#exploration-hour-and-weekday");
                TabPane tabs = (TabPane) window.find("#tabs");
                assertThat(window.ask(
                                () -> tabs.getTabs().stream().map(Tab::getText).toList()))
                        .containsExactly("Overview", "Load data", "Downsample", "Train", "Trips by hour and weekday");
                assertThat(window.stage.getWidth()).isEqualTo(1000);
                window.click("#hide-guide");
                assertThat(window.all("#guide")).isEmpty();
            }
        }
    }

    @Test
    void aScriptHasOneTabWhichFollowsItsFileAndAClosedOverviewStaysClosed() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 100).succeeded();
            rig.write("chosen.txt", "SELECT 'first'");
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.find("#exploration-tipped");
                window.menu("Close the tab");
                window.menu("Open a script…");
                window.find("chosen.txt");
                rig.write("chosen.txt", "SELECT 'second'");
                window.menu("Open a script…");
                window.await(
                        "the tab has the new text", () -> window.editorText().equals("SELECT 'second'"));
                window.menu("Run all");
                window.awaitRow("#result", "1", "second");
                window.type("#query-text", "SET hivevar:password=hunter2; SELECT '${password}'");
                window.find("chosen.txt •");
            }
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.find("chosen.txt •");
                assertThat(((TabPane) window.find("#tabs")).getTabs()).hasSize(1);
                window.menu("Run all");
                window.awaitText("Type it again in place of (secret not saved)");
            }
        }
    }

    @Test
    void aStorageEntryForAConnectionLeavesItsFormsAsTheyAre() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 100).succeeded();
            rig.workbench.settingsStore().save("", Sandbox.storageEntry(), "");
            rig.workbench
                    .settingsStore()
                    .save(
                            "",
                            SavedConnection.of(
                                    "away", ConnectionProfile.of(HiveUrl.parse("jdbc:hive2://127.0.0.1:1/"), ""), ""),
                            TypedSecrets.NONE);
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.choose("#connection", "away");
                window.click("#open-load");
                window.type("#load-database", "typed");
                window.click("#edit-connection");
                window.choose("#storage", "sandbox");
                window.click("Save");
                window.await(
                        "it is saved",
                        () -> rig.workbench
                                .settingsStore()
                                .read()
                                .connection("away")
                                .orElseThrow()
                                .storage()
                                .equals("sandbox"));
                window.click("#load-database");
                assertThat(((ComboBox<?>) window.find("#load-database"))
                                .getEditor()
                                .getText())
                        .isEqualTo("typed");
            }
        }
    }

    private static void followTheGuide(Rig rig, Driver window) throws IOException {
        window.awaitText("These trips are generated");
        assertThat(window.all("#guide .reached")).isEmpty();
        window.click("#guide-load");
        window.type("#load-folder", rig.folder.resolve("raw"));
        window.click("#start-load");
        window.find("#guide-load .reached");
        window.click("#guide-explore");
        window.find("#guide-explore .reached");
        window.type("#param-min_trips", 7);
        window.choose("#param-last_month", "Feb");
        window.await(
                "two months are left",
                () -> !window.all("#exploration-busy-drivers").isEmpty()
                        && window.bars("monthly-counts").size() == 4);
        assertThat(window.texts(".job-name"))
                .filteredOn(name -> name.equals("Overview of nyctaxidb"))
                .hasSize(1);
        window.click("#guide-sample");
        window.type("#sample-fraction", "50%");
        window.click("#start-downsample");
        window.click("#sample-task-tipped");
        window.find("#guide-train .reached");
        assertThat(window.all("#guide .reached")).hasSize(4);
    }

    @Test
    @Tag("heavy")
    void aLongJobsEndIsToldAndDiagnosticsHoldNothingOfTheUsers() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 100).succeeded();
            rig.workbench
                    .settingsStore()
                    .save(
                            "",
                            SavedConnection.of(
                                    "planted-name",
                                    ConnectionProfile.of(
                                            HiveUrl.parse("jdbc:hive2://127.0.0.1:1/planted?x=planted"), "planted"),
                                    ""),
                            TypedSecrets.NONE);
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.click("#open-query");
                window.type("#query-text", "SELECT sleep_ms(15000); SELECT error('planted')");
                window.click("#run-script");
                assertThat(window.texts("#notice")).isEmpty();
                window.awaitText("Failed after 1");
                window.screenshot("notice");
                window.menu("Export diagnostics…");
                window.awaitText("It has no secret");
            }
            assertThat(rig.folder.resolve("forager-diagnostics.txt"))
                    .content()
                    .contains("Connection: login PASSWORD", "ScriptFailure", "Java 17")
                    .doesNotContain("planted", "127.0.0.1");
        }
    }
}
