package forager.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.feature.pack.Exploration;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.TaxiData;
import forager.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CliTest {
    private final Rig rig = new Rig(Target.LOCAL);

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void anOverviewInJsonIsOneObjectOfRawValues() throws IOException {
        rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
        JsonNode overview = new ObjectMapper()
                .readTree(rig.runAsIs("explore", "taxi", "--param", "database=" + rig.database, "--format", "json")
                        .succeeded());
        assertThat(overview).hasSize(6);
        assertThat(overview.get("tipped"))
                .hasToString("[{\"tipped\":0,\"trips\":2},{\"tipped\":1,\"trips\":20},{\"tipped\":null,\"trips\":2}]");
        assertThat(overview.get("busy-drivers")).isEmpty();
    }

    @Test
    void everyChartSavesAsAPictureWithRowsOrWithout() throws IOException {
        rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
        Path file = rig.folder.resolve("chart.png");
        for (Exploration exploration : rig.taxi().explorations().stream()
                .filter(each -> each.chart().isPresent())
                .toList()) {
            List<String> pictures = new ArrayList<>();
            for (int month : List.of(1, 2)) {
                rig.runPack(
                                "explore",
                                exploration.id(),
                                "--chart",
                                file,
                                "--param",
                                "first_month=" + month,
                                "--param",
                                "last_month=" + month)
                        .succeeded();
                assertThat(ImageIO.read(file.toFile()).getWidth()).isEqualTo(1520);
                pictures.add(Arrays.toString(Files.readAllBytes(file)));
            }
            assertThat(Set.copyOf(pictures)).hasSize(2);
        }
    }

    @Test
    void severalResultsAreSeparatedByAnEmptyLine() {
        assertThat(rig.run(
                                "sql",
                                "-e",
                                "CREATE TABLE t AS SELECT ${n} AS a; FROM t; CHECKPOINT; SELECT 'x,\"y\"' AS b",
                                "--hivevar",
                                "n=7")
                        .succeeded())
                .isEqualTo("a\n7\n\nb\n\"x,\"\"y\"\"\"\n");
    }

    @Test
    void aTableAlignsNumbersAndKeepsControlCharactersOffTheTerminal() {
        assertThat(rig.runAsIs("sql", "-e", "FROM (VALUES ('a' || chr(27) || chr(10), 5), (NULL, 1200)) t(name, n)")
                        .succeeded())
                .isEqualTo("""
                name        n
                -------  ----
                a\\x1b\\n     5
                NULL     1200
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void aScriptRunsWithABomAndAnyLineEnd(String end) throws IOException {
        Path script = rig.write("script.hql", String.join(end, "\uFEFFSELECT 1 -- one", "+ 2 AS n;"));
        assertThat(rig.run("sql", "-f", script).succeeded()).isEqualTo("n\n3\n");
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndNamesTheLine() {
        assertThat(rig.run("sql", "-e", "CREATE TABLE a (x int);\nSELEC 1;\nCREATE TABLE b (x int)")
                        .failed(1))
                .contains("line 2");
        assertThat(rig.run("sql", "-e", "CREATE TABLE c (x int); SELECT ${undefined}")
                        .failed(1))
                .contains("${hivevar:undefined}", "--hivevar undefined=VALUE");
        assertThat(rig.sql("SHOW TABLES")).isEqualTo("name\na\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "frobnicate",
                "load taxi",
                "explore nothing",
                "explore taxi/nothing",
                "sql",
                "sql -e 1 --format xml",
                "sql -e 1 --out a.doc",
                "demo --rows 0",
                "sql -e 1 --connection nowhere",
                "sql -e 1 --password=hunter2",
                "sql -e 1 --password hunter2",
                "sql -e 1 --connection jdbc:hive2://127.0.0.1/;password=hunter2",
                "upload . --to Not_A_Container"
            })
    void wrongUsageExitsWithTwoAndEchoesNoSecret(String line) {
        Rig.Outcome outcome = rig.runAsIs((Object[]) line.split(" ", -1));
        assertThat(outcome.failed(2)).startsWith("forager: ").doesNotContain("hunter2");
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void stoppingTheProcessCancelsItsStatementOnTheServer() throws Exception {
        Path errors = rig.folder.resolve("err");

        Process process = rig.spawn(
                        List.of(), "sql", "-v", "-e", Servers.longQuery(), "--connection", Servers.rowByRow())
                .redirectError(errors.toFile())
                .start();
        Waiting.until("the query runs", () -> Rig.read(errors).contains("Executing command"));
        process.destroy();
        assertThat(process.waitFor()).isNotZero();
        assertThat(Rig.read(errors)).contains("forager: Cancelled.").doesNotContain("did not confirm");
    }
}
