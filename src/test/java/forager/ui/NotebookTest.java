package forager.ui;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Quantities;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.TaxiData;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** The library notebook, redone with steps. */
@UsesWindow
class NotebookTest {
    boolean onRealDisplay() {
        return false;
    }

    private static void step(Driver window, String kind, Runnable fill) {
        window.click("#add-step");
        window.choose("#step-kind", kind);
        fill.run();
        window.click("#apply-step");
    }

    private static void tick(Driver window, String... names) {
        for (String name : names) {
            window.type("#step-columns", name);
            window.interact(window.find("#step-columns")::requestFocus);
            window.press(KeyCode.ENTER);
        }
    }

    /** The public files if they are at hand, and otherwise made-up rows with their answer. */
    private static String load(Rig rig) throws IOException {
        if (System.getProperty("shared") != null) {
            rig.run("load", "checkouts", TaxiData.shared().resolve("data/checkouts"))
                    .succeeded();
            return Files.readString(TaxiData.shared().resolve("expected/checkouts/usage-by-year.csv"));
        }
        rig.run(
                        "load",
                        "checkouts",
                        rig.write(
                                "a.csv",
                                "UsageClass,CheckoutType,MaterialType,CheckoutYear,CheckoutMonth,Checkouts,Title,Creator,Subjects,Publisher,PublicationYear\n"
                                        + "Digital,a,b,2010,1,2,t,c,s,,y\nPhysical,a,b,2010,1,3,t,c,s,p,y\nPhysical,a,b,2010,1,5,t,,s,p,y\nPhysical,a,b,2020,1,7,t,c,s,p,y\n"
                                                .repeat(500)))
                .succeeded();
        return "year,usage_class,checkouts\n2010,Digital,1000\n2010,Physical,1500\n";
    }

    @Test
    void stepsArriveAtTheNotebooksFigures() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 100).succeeded();
            List<String> expected = load(rig).lines().skip(1).toList();
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.expand("library");
                window.click("checkouts");
                window.click("#table-steps");
                step(window, "Drop columns", () -> tick(window, "publisher"));
                step(window, "Filter rows", () -> {
                    window.type("#step-column", "checkout_year");
                    window.choose("#step-test", "is from");
                    window.type("#step-value", 2010);
                    window.type("#step-up-to", 2019);
                });
                step(window, "Drop incomplete rows", () -> {});
                window.click("#write-steps");
                window.choose("#outcome-partition", "checkout_year");
                window.click("Write");
                window.awaitText("rows to library.checkouts_clean");

                window.click("#add-step");
                window.choose("#step-kind", "Group and aggregate");
                tick(window, "checkout_year", "usage_class");
                window.choose("#step-measure", "sum");
                window.type("#step-measured", "checkouts");
                window.screenshot("step-group");
                window.click("#apply-step");
                window.awaitText("Partial: these figures cover only the table's first 1,000 rows");
                window.screenshot("steps-preview");
                window.click("#run-steps");
                window.await(
                        "the figures are the notebook's",
                        () -> window.cells("#outcome").stream()
                                .map(row -> row.stream()
                                        .skip(1)
                                        .map(cell -> cell.replace(",", ""))
                                        .collect(joining(",")))
                                .toList()
                                .equals(expected));

                step(window, "Pivot", () -> {
                    window.type("#step-column", "usage_class");
                    window.awaitText("Physical");
                    window.type("#step-values", "Digital\nPhysical");
                    window.choose("#step-measure", "sum");
                    window.type("#step-measured", "checkouts");
                });
                window.click("#run-steps");
                window.awaitRow(
                        "#outcome",
                        "1",
                        "2010",
                        Quantities.exact(Long.valueOf(expected.get(0).replaceFirst(".*,", ""))),
                        Quantities.exact(Long.valueOf(expected.get(1).replaceFirst(".*,", ""))),
                        "NULL");
                window.click("Chart");
                window.find("#result-chart");
                window.screenshot("steps-chart");
                window.click("#save-steps");
                window.type("#steps-name", "usage");
                window.click("OK");

                window.click("#step-edit-0");
                tick(window, "checkout_year");
                window.click("#apply-step");
                window.awaitText("There is no column checkout_year at this step.");
                window.click("SQL");
                window.screenshot("steps-broken");
                assertThat(window.all(".step")).hasSize(5);
                assertThat(window.all(".step.broken")).hasSize(2);
                window.click("#step-up-1");
                window.await(
                        "the filter fits again",
                        () -> window.all(".step.broken").size() == 1);
                window.click("#open-steps");
                window.click("OK");
                window.await(
                        "the saved steps are back",
                        () -> window.all(".step.broken").isEmpty());
            }
        }
    }
}
