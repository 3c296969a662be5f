package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Slider;
import javafx.scene.control.TableView;
import org.junit.jupiter.api.Test;

@UsesWindow
class ModelsTest {
    boolean onRealDisplay() {
        return false;
    }

    @Test
    void theTaxiTasksAreOneClickFromTheSampleAndTheirModelsArePutToUse() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 20_000).succeeded();
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.click("#try-example");
                window.find("#exploration-tipped");
                window.click("#open-downsample");
                window.type("#sample-fraction", "50%");
                window.click("#start-downsample");
                window.click("#job-details");
                window.fire("#sample-task-tipped");
                window.awaitText("cash tips are not recorded");
                window.screenshot("model-binary");
                Slider threshold = (Slider) window.find("#threshold");
                window.interact(() -> threshold.setValue(0));
                window.awaitText("From 0.0 up, the prediction is 1: recall 100%");
                window.click(".train-only");
                window.awaitText("where payment_type=CRD");
                assertThat(Double.parseDouble(window.texts("#score-auc").get(0)))
                        .isLessThan(0.8);

                window.click("#open-train");
                window.click("#task-tip-class");
                window.find("As 3");
                window.screenshot("model-multiclass");

                window.click("#open-train");
                window.type("#train-table", "demo.nyctaxi_downsampled_dataset");
                window.awaitText("Never features: tipped");
                window.choose("#train-target", "tip_amount");
                window.click("Linear");
                window.click("#start-train");
                window.find("#score-r2");
                window.screenshot("model-regression");
                window.click("#export-model");
                window.awaitText("tip_amount.inputs.json");
                window.click("#save-model");
                window.awaitText("tip_amount.model");
                window.click("Predict");
                window.click("#predict-first");
                window.awaitText("Cut off: these are the first 200 rows");
                window.screenshot("model-predict");
                window.click(".export");
                window.click("Export");
                window.awaitText("rows to " + rig.folder.resolve("predictions.csv"));
                assertThat(Files.readAllLines(rig.folder.resolve("predictions.csv"))
                                .get(0))
                        .endsWith("tip_class,prediction,unknown_categories");
                window.click("#model-query");
                window.click("#run-query");
                window.find("#result");

                window.click("#open-train");
                TableView<?> runs = (TableView<?>) window.find("#runs");
                window.interact(() -> runs.getSelectionModel().selectRange(2, 4));
                window.awaitText("ROC curves");
                window.screenshot("train");
                window.fire("#delete-runs");
                window.click("Delete");
                window.await("two are left", () -> runs.getItems().size() == 2);
                window.chosenFile = "tip_amount.model";
                window.fire("#open-model-file");
                window.find("#export-model");
            }
        }
    }

    @Test
    void theScoreOnTheLatestRowsLeadsTheReportTheRunsAndTheirComparison() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.importing(Path.of("src/test/resources/cases/models/random-walk.csv"))
                    .succeeded();
            rig.run("train", rig.table("t"), "--target", "price", "--task", "regression", "--learner", "linear")
                    .succeeded();
            try (Driver window = new Driver(rig, new MemoryVault(), onRealDisplay())) {
                window.click("#open-train");
                window.type("#train-table", rig.table("t").toString());
                window.await(
                        "the columns are known",
                        () -> !((ComboBox<?>) window.find("#train-target"))
                                .getItems()
                                .isEmpty());
                window.choose("#train-target", "price");
                window.click("#start-train");
                window.awaitText("the scores shown are those of the latest rows");
                assertThat(Double.parseDouble(window.texts("#score-r2").get(0))).isLessThan(0.5);

                window.click("#open-train");
                TableView<?> runs = (TableView<?>) window.find("#runs");
                window.await("both are listed", () -> runs.getItems().size() == 2);
                assertThat(runs.getColumns().get(5).getCellData(0).toString()).endsWith("on the latest rows");
                window.interact(() -> runs.getSelectionModel().selectAll());
                window.awaitText("Scores on the latest rows");
            }
        }
    }
}
