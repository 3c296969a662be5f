package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Row;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import forager.ui.grid.ResultGrid;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

@UsesWindow
class StepsWindowTest {
    private final Rig rig = new Rig(Target.LOCAL);

    boolean onRealDisplay() {
        return false;
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private Driver open() throws TimeoutException {
        rig.run("demo", "--rows", 100).succeeded();
        rig.sql("""
                CREATE SCHEMA shop;
                CREATE TABLE shop.sales AS FROM (VALUES ('Oslo', 1), ('Oslo', 4), ('Rome', 9)) t(town, price);
                CREATE TABLE shop.towns AS FROM (VALUES ('Oslo', 'Norway'), ('Rome', 'Italy'), ('Rome', 'USA')) t(town, country)""");
        Driver window = new Driver(rig, new MemoryVault(), onRealDisplay());
        window.expand("shop");
        window.click("sales");
        window.click("#table-steps");
        return window;
    }

    private static void enter(Driver window, String field, String text) {
        window.interact(window.find(field)::requestFocus);
        window.type(field, text);
        window.press(KeyCode.ENTER);
    }

    @Test
    void aJoinAndAMedianAreEditedBesideTheirPreview() throws Exception {
        try (Driver window = open()) {
            window.click("#add-step");
            window.choose("#step-kind", "Join another table");
            window.type("#step-table", "shop.towns");
            window.awaitRow("#steps-preview", "Rome", "9", "USA");
            window.awaitText("Step 1 multiplied rows: 1 row matched more than one row of shop.towns");
            window.screenshot("step-join");
            enter(window, "#step-key", "price");
            window.awaitText("price is integer, but town in shop.towns is varchar");
            enter(window, "#step-key", "town");
            window.find("1. Left join shop.towns on town");

            window.click("#add-step");
            window.choose("#step-kind", "Group and aggregate");
            enter(window, "#step-columns", "coun");
            window.choose("#step-measure", "median");
            enter(window, "#step-measured", "price");
            window.find("2. By country: median of price");
            window.awaitRow("#steps-preview", "Norway", "2.5");

            window.click("#step-edit-1");
            window.choose("#step-measure", "max");
            window.awaitRow("#steps-preview", "Norway", "4");
            window.press(KeyCode.ESCAPE);
            window.awaitRow("#steps-preview", "Norway", "2.5");
        }
    }

    @Test
    void aSmallGridTellsItsOwnerOfTheRowThatIsOpened() throws Exception {
        try (Driver window = open()) {
            List<Row> opened = new CopyOnWriteArrayList<>();
            ResultGrid grid = (ResultGrid) window.find("#steps-preview");
            window.interact(() -> grid.onRowOpened(opened::add));
            window.doubleClick("Rome");
            window.press(KeyCode.UP);
            window.press(KeyCode.ENTER);

            assertThat(opened).containsExactly(Row.of("Rome", 9L), Row.of("Oslo", 4L));
            assertThat(window.all("Copy as it is")).isEmpty();
        }
    }
}
