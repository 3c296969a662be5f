package forager.ui.learn;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Progress;
import forager.feature.learn.Learner;
import forager.feature.learn.ModelFile;
import forager.feature.learn.TrainRequest;
import forager.feature.pack.TaskKind;
import forager.files.ReadOptions;
import forager.ui.WindowlessTest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PredictViewModelTest extends WindowlessTest {
    private PredictViewModel model;

    @BeforeEach
    void train() throws IOException {
        sales();
        execute("UPDATE shop.sales SET price = price + id * id % 37");
        var request =
                new TrainRequest("shop.sales", "price", TaskKind.REGRESSION, Learner.LINEAR, List.of("day"), "", 1);
        ModelFile file = workbench.trainer(Optional.empty()).train(request, new Progress());
        model = new PredictViewModel(scope, dialogs, workbench.local(), home, this::fragments, file);
    }

    @Test
    void aTableIsScoredWithItsPredictionsFirst() {
        cancel(model.preview, model::showFirstRows);
        model.showFirstRows();
        assertThat(valueOf(model.preview).columns().get(0).name()).isEqualTo("prediction");
        model.saveCopy();
        assertThat(rig.folder.resolve("price.model")).exists();
    }

    @Test
    void anAmbiguousFileOffersChoicesWhichAreForgottenForTheNextFile() throws IOException {
        dialogs.chosen = List.of(rig.write("new.csv", "kind,id\na,1\nb,2\nb,3\nTotal,7\n"));
        model.chooseFile();
        model.showFirstRows();
        assertThat(problemOf(model.preview)).contains("could be a total or a row");
        model.reading.choose(model.reading.choices.get(0));
        model.showFirstRows();
        assertThat(valueOf(model.preview).rows()).hasSize(3);
        assertThat(model.reading.choices).isEmpty();
        model.source.set("shop.sales");
        assertThat(model.reading.options(option -> true)).isEqualTo(ReadOptions.DEFAULT);
    }
}
