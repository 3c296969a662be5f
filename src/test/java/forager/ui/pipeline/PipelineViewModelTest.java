package forager.ui.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.sql.TableName;
import forager.feature.pipeline.Pipeline;
import forager.ui.WindowlessTest;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class PipelineViewModelTest extends WindowlessTest {
    private PipelineViewModel open(String script) throws IOException {
        execute("CREATE TABLE t (n INT)");
        Pipeline pipeline = Pipeline.read(rig.write("p.json", """
                {"name": "p", "properties": {"start": "2024-05-04", "end": "2024-05-06", "activities": [
                  {"name": "a", "type": "HDInsightHive", "scheduler": {"frequency": "Day"},
                   "typeProperties": {"script": "%s"}}]}}""".formatted(script)));
        var choices = new PipelineChoices(
                connection,
                settings,
                pipeline,
                (connections, entries) ->
                        workbench.services(connections.andThen(workbench::connection), service -> rig.storage()));
        return new PipelineViewModel(scope, connection, dialogs, home, pipeline, choices);
    }

    private List<String> rows() {
        return rig.rowsOf(new TableName("main", "t"));
    }

    @Test
    void aSliceThatIsDoneRunsAgainOnlyWithConsent() throws IOException {
        PipelineViewModel model = open("INSERT INTO t VALUES (1)");
        cancel(model.run, model::backfill);
        model.backfill();
        assertThat(valueOf(model.run)).isEqualTo("2 done.");
        dialogs.agrees = false;
        model.runOne(model.on(LocalDate.of(2024, 5, 4)).get(0));
        assertThat(dialogs.questions).singleElement().asString().contains("adds them a second time");
        assertThat(rows()).hasSize(2);
    }

    @Test
    void theScheduleRunsWhatIsDue() throws IOException {
        PipelineViewModel model = open("INSERT INTO t VALUES (1)");
        model.scheduled.set(true);
        assertThat(rows()).hasSize(2);
        scope.close();
        assertThat(model.scheduled.get()).isFalse();
    }

    @Test
    void aSliceThatMayHaveWrittenFailsTheRunUntilItIsCalledDone() throws IOException {
        PipelineViewModel model = open("INSERT INTO t VALUES (1); SELECT 1 FROM missing");
        model.to.set("2024-05-05");
        model.backfill();
        assertThat(problemOf(model.run)).contains("1 unsure");
        model.accept(model.on(LocalDate.of(2024, 5, 4)).get(0).slice());
        assertThat(valueOf(model.run)).isEqualTo("1 done.");
        assertThat(rows()).hasSize(1);
    }
}
