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
import java.util.Collections;
import java.util.List;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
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
                window.find("#welcome-connect");
                window.screenshot("welcome");
                followTheGuide(rig, window);
                window.press(KeyCode.CONTROL, KeyCode.K);
                window.type("#palette", "trips by hour");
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
                window.await("the others are back", () -> window.tabTitles().size() > 1);
                assertThat(window.tabTitles())
                        .startsWith(rig.taxi().title(), "Databases")
                        .endsWith("Trips by hour and weekday")
                        .doesNotContain("Add data");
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
                window.click("#try-example");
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
    void tabsOfTwoConnectionsStandSideBySideAndSurviveARenameAndARestart() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL);
                Rig cluster = new Rig(Target.HIVE_4)) {
            rig.sql("CREATE SCHEMA shop; CREATE TABLE shop.sample AS SELECT 'here' AS place");
            cluster.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.DB (whereabouts_DB string COMMENT 'Where it is') COMMENT 'All of them' PARTITIONED BY (m int); ALTER TABLE DB.DB ADD PARTITION (m=7)"
                            .replace("whereabouts_DB", "at_" + cluster.database));
            rig.saveAsHive(Target.HIVE_4.connection(), "");
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.search("shop.sample");
                window.awaitText("1 row");
                window.expand("hive");
                window.search("at_" + cluster.database);
                window.awaitText("Where it is");
                window.awaitText("1 partition");
                assertThat(window.texts("#table-facts").get(0)).contains("1 partition", "owner ");
                window.click("Partitions");
                window.find("#partitions");
                window.menu("Move the tab to the other side");
                window.menu("Rename the tab…");
                window.type("#new-name", "The whole");
                window.click("Rename");
                window.menu("New query");
                window.type("#query-text", "SET hivevar:password=hunter2");
                window.menu("Previous tab");
                window.screenshot("two-sides");

                window.menu("Edit the connection…");
                window.type("#connection-name", "renamed");
                window.click("Save");
                window.await(
                        "the tabs say whose they are",
                        () -> window.texts("#right-tabs .owner").equals(List.of("renamed", "renamed")));
                window.awaitText("All of them");
                window.menu("Next tab");
                assertThat(window.editorText()).isEqualTo("SET hivevar:password=hunter2");
                window.menu("Previous tab");
            }
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.awaitText("All of them");
                assertThat(window.tabTitles()).containsExactly("sample");
                assertThat(window.texts("#right-tabs .tab-label")).hasSize(2).contains("The whole");
            }
        }
    }

    @Test
    void aFormGoesWhenItsJobStartsAndComesBackIfThatFails() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql(
                    "CREATE SCHEMA shop; CREATE TABLE shop.sales AS SELECT i AS a_column_with_quite_a_long_name_of_its_own FROM range(1000) r(i)");
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.click("#open-downsample");
                window.click("#start-downsample");
                window.awaitText("Choose the table to sample");
                window.type("#sample-source", "shop.sold");
                assertThat(window.all(".problem"))
                        .as("once the field is corrected")
                        .isEmpty();
                window.click("#sample-seed");
                window.press(KeyCode.ENTER);
                window.awaitText("There is no table shop.sold");
                assertThat(window.tabTitles()).containsExactly("Downsample");
                window.type("#sample-source", "shop.sales");
                window.type("#sample-fraction", "100%");
                window.click("#start-downsample");
                window.find("#open-sample");
                window.screenshot("job-ended");
                assertThat(window.tabTitles()).isEmpty();
                window.menu("Open what the last job made");
                window.awaitText("1,000 rows");
                assertThat(window.tabTitles()).containsExactly("sales_sample");

                window.click("Profile");
                window.click("#run-profile");
                Label name = (Label) window.find("#profile .text-bold");
                assertThat(window.ask(() -> ((Text) name.lookup(".text")).getText()))
                        .as("not cut short")
                        .isEqualTo(name.getText());
                assertThat(window.focusOwner()).as("after Profile was disabled").isNotInstanceOf(Control.class);
                window.click("#open-downsample");
                assertThat(((TextField) window.find("#sample-source")).getText())
                        .isEqualTo("shop.sales_sample");
            }
        }
    }

    @Test
    void editingAConnectionLeavesItsFormsAsTheyAreAndAClickInTheTreeChoosesAnother() throws Exception {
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
                window.menu("Load a pack's files");
                window.type("#load-database", "typed");
                window.menu("Edit the connection…");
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

                window.menu("Edit the connection…");
                window.type("#connection-name", "renamed");
                window.click("Save");
                window.awaitText("Add data to renamed");
                assertThat(((ComboBox<?>) window.find("#load-database"))
                                .getEditor()
                                .getText())
                        .isEqualTo("typed");
                window.click("Local");
                window.menu("New query");
                window.awaitText("DuckDB SQL on Local");
            }
        }
    }

    private static void followTheGuide(Rig rig, Driver window) throws IOException {
        window.click("#try-example");
        window.awaitText("These trips are generated");
        assertThat(window.all("#guide .reached")).isEmpty();
        window.click("#guide-load");
        window.type("#data-path", rig.folder.resolve("raw"));
        window.click("#data-path");
        window.press(KeyCode.ENTER);
        window.awaitText("These are files of the pack");
        window.screenshot("add-data-pack");
        window.click("#start-load");
        window.find("#guide-load .reached");
        window.click("#guide-explore");
        window.find("#databases");
        window.click("#loaded-overview");
        window.find("#guide-explore .reached");
        window.type("#param-min_trips", 7);
        window.choose("#param-last_month", "Feb");
        window.await(
                "two months are left",
                () -> !window.all("#exploration-busy-drivers").isEmpty()
                        && window.bars("monthly-counts").size() == 4);
        window.listJobs();
        window.await(
                "it was scanned once",
                () -> Collections.frequency(window.texts(".job-name"), "Overview of nyctaxidb") == 1);
        window.screenshot("jobs");
        window.click("#toggle-jobs");
        window.click("#guide-sample");
        window.type("#sample-fraction", "50%");
        window.click("#start-downsample");
        window.click("#job-details");
        window.fire("#sample-task-tipped");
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
                assertThat(window.all("#notice .label")).isEmpty();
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
