package forager.feature.learn;

import static forager.engine.Dialects.DUCKDB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ai.onnxruntime.OrtException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.files.SharedRig;
import forager.testing.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The models, their reports and their predictions were all written by release 0.1.0. */
class ReleasedModelsTest {
    @RegisterExtension
    static final SharedRig LOCAL = new SharedRig();

    private final Rig rig = LOCAL.get();

    private static final Path FOLDER = Path.of("src/test/resources/release-0.1.0/models");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "trees-binary",
                "trees-multiclass",
                "trees-regression",
                "linear-binary",
                "linear-multiclass",
                "linear-regression"
            })
    void eachOpensWholeIsListedPredictsAsItDidAndExports(String name) throws IOException, OrtException, XGBoostError {
        JsonNode before = new ObjectMapper()
                .readTree(FOLDER.resolve(name + ".report.json").toFile());
        String id = before.get("id").asText();
        Path file = Files.copy(
                FOLDER.resolve(name + ".model"), rig.workbench.models().fileFor(id));

        JsonNode now = new ObjectMapper()
                .readTree(rig.runAsIs("models", id, "--format", "json").succeeded());
        before.properties()
                .forEach(field ->
                        assertThat(now.get(field.getKey())).as(field.getKey()).isEqualTo(field.getValue()));
        ModelFile model = ModelFile.read(file);
        Performance performance = model.card().evaluation().leading();
        assertThat(performance.cuts().isEmpty()).isEqualTo(!name.endsWith("binary"));
        assertThat(performance.pairs()).hasSize(name.endsWith("regression") ? 20 : 0);
        assertThat(rig.run("models").succeeded()).contains(id + ",shop.orders,");

        List<String> predicted = Files.readAllLines(FOLDER.resolve(name + ".predicted.csv"));
        List<String> scored = rig.run("predict", id, FOLDER.resolve("rows.csv"))
                .succeeded()
                .lines()
                .toList();
        assertThat(scored)
                .map(line -> rounded(line.substring(0, line.lastIndexOf(','))))
                .isEqualTo(predicted.stream().map(ReleasedModelsTest::rounded).toList());
        assertThat(scored)
                .map(line -> line.substring(line.lastIndexOf(',') + 1))
                .containsExactly("unknown_categories", "", "", "", "pay", "placed", "");

        String withTotal =
                "pay,price,placed,gift\nCard,50.5,2024-01-05,true\nCash,20,2024-02-06,false\nTotal,70.5,,\n\nSource: the till\n";
        assertThat(rig.run("predict", id, rig.write("total.csv", withTotal))
                        .succeeded()
                        .lines())
                .hasSize(3);

        String respelled = Files.readString(FOLDER.resolve("rows.csv")).replace("Card", "CARD");
        assertThat(rig.run("predict", id, rig.write("a.csv", respelled))
                        .succeeded()
                        .replace("CARD", "Card")
                        .lines())
                .isEqualTo(scored);
        MadeUp.replace(
                rig,
                "SELECT row_number() OVER () AS id, * FROM read_csv("
                        + DUCKDB.quoteLiteral(
                                rig.folder.resolve("a.csv").toString().replace("[", "[[]")) + ")");
        Exports.assertFilesAgree(rig, model, 1e-6);
        if (name.startsWith("linear")) {
            Exports.assertQueryAgrees(rig, model, 1e-9);
        }
    }

    /** The last digits of an exponential differ between processors. */
    private static String rounded(String line) {
        return line.replaceAll("(\\.\\d{5})\\d+", "$1");
    }

    @Test
    void aModelOfALaterFormatAsksForAnUpgrade() throws IOException {
        Path file = rig.folder.resolve("later.model");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("model.json"));
            zip.write(("{\"format\": " + (ModelFormats.CARD.version() + 1) + "}").getBytes(UTF_8));
        }

        assertThat(rig.run("models", file).failed(1)).contains("newer Forager");
    }
}
