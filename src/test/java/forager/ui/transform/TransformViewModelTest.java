package forager.ui.transform;

import static org.assertj.core.api.Assertions.assertThat;

import forager.present.results.ResultStore;
import forager.testing.Rig;
import forager.ui.WindowlessTest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class TransformViewModelTest extends WindowlessTest {
    private final TransformViewModel model = new TransformViewModel(
            scope,
            connection,
            dialogs,
            settings,
            home,
            () -> workbench.transformer(Optional.empty(), rig::storage),
            workbench.examplesFolder());

    private void choose(String script) throws IOException {
        dialogs.chosen = List.of(rig.write("script.py", "# output: n int\nimport sys\n" + script));
        model.chooseScript();
        model.source.set("SELECT 21 AS n");
    }

    @Test
    void aScriptIsTriedFetchedAndWritten() throws IOException {
        choose("for line in sys.stdin: print(2 * int(line))");
        assertThat(model.outputs.get()).isEqualTo("n int");
        model.tryOut();
        assertThat(Rig.spelled(
                        ((TransformViewModel.Tried) valueOf(model.job)).trial().rows()))
                .containsExactly("42");
        model.run();
        ResultStore fetched =
                ((TransformViewModel.Fetched) valueOf(model.job)).result().store();
        assertThat(isReleased(fetched)).isFalse();
        model.table.set(rig.table("t").toString());
        model.run();
        assertThat(isReleased(fetched)).isTrue();
        assertThat(rig.rowsOf(rig.table("t"))).containsExactly("42");
        assertThat(connection.revision().get()).isOne();
    }

    @Test
    void aMissingOrBrokenScriptFails() throws IOException {
        model.run();
        assertThat(problemOf(model.job)).isEqualTo("Choose a Python script.");
        choose("print(1 / 0)");
        model.tryOut();
        assertThat(problemOf(model.job)).contains("ZeroDivisionError");
        cancel(model.job, model::again);
    }
}
