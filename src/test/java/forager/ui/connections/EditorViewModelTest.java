package forager.ui.connections;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.BadRequest;
import forager.core.job.Work;
import forager.ui.WindowlessTest;
import org.junit.jupiter.api.Test;

class EditorViewModelTest extends WindowlessTest {
    @Test
    void aProblemWithTheFormTakesThePlaceOfTheLastTest() {
        EditorViewModel model = new EditorViewModel(scope, workbench.settingsStore()) {
            @Override
            Work<String> testing() {
                return connection.inSession(session -> session.catalog().currentDatabase());
            }

            @Override
            Work<Saved> saving() {
                throw new BadRequest("Give it a name.");
            }
        };
        cancel(model.test, model::startTest);
        model.startTest();
        assertThat(valueOf(model.test)).isEqualTo("main");
        model.startSave();
        assertThat(problemOf(model.test)).isEqualTo("Give it a name.");
        assertThat(model.save.isIdle()).isTrue();
    }
}
