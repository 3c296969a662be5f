package forager.feature.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PipelineDocumentsTest {
    @Test
    void aFirstVersionsProjectHasItsDatasetsInTables() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path pipeline = rig.write("Pipelines/daily.json", """
                    {"name": "daily", "properties": {"activities": [{"name": "sum", "type": "HDInsightHive", "linkedServiceName": "cluster",
                      "typeProperties": {"script": "SELECT ${hiveconf:day}", "defines": {"day": "$$Text.Format('{0:yyyyMMdd}', SliceStart)"}},
                      "outputs": [{"name": "Sums"}]}]}}""");
            rig.write("Tables/Sums.json", """
                    {"name": "Sums", "properties": {"type": "AzureBlob", "linkedServiceName": "blobs",
                      "typeProperties": {"folderPath": "sandbox/sums"}, "availability": {"frequency": "Day", "interval": 1}}}""");

            assertThat(rig.run("pipeline", "preview", pipeline, "--from", "2024-05-01", "--to", "2024-05-03")
                            .succeeded())
                    .contains("20240501", "20240502")
                    .doesNotContain("20240503");
        }
    }
}
