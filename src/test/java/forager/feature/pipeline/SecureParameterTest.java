package forager.feature.pipeline;

import static forager.feature.pipeline.PipelineTest.days;
import static forager.feature.pipeline.PipelineTest.states;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SecureParameterTest {
    static String storedText(Rig rig) throws IOException {
        try (Stream<Path> files = Files.walk(rig.workbench.home().area("pipelines"))) {
            return files.filter(Files::isRegularFile).map(Rig::read).collect(joining());
        }
    }

    /** All that a preview, a run and the status print and store. */
    private static String everything(Rig rig, Path file, Object... options) throws IOException {
        StringBuilder said = new StringBuilder();
        for (String command : List.of("preview", "run", "status")) {
            Rig.Outcome outcome = days(
                    rig,
                    command,
                    file,
                    4,
                    Stream.concat(Stream.of(options), Stream.of(command.equals("status") ? "--log" : "-v"))
                            .toArray());
            said.append(outcome.out()).append(outcome.err());
        }
        return said + storedText(rig);
    }

    private static Path secure(Rig rig, String declared, String script, String define) throws IOException {
        return rig.write("p/p.json", """
                {"name": "p", "parameters": {"p": %s}, "activities": [{"name": "a", "type": "HDInsightHive",
                 "typeProperties": {"script": "%s", "defines": {"d": %s}}}]}""".formatted(declared, script, define));
    }

    @Test
    void theSharedCaseLeavesNoSecret() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path file = rig.write("p/p.json", Files.readString(Path.of("src/test/resources/secure-parameter.json")));
            assertThat(everything(rig, file, "--param", "password=SEKRET2"))
                    .contains("SET VARIABLE password='(secret not saved)'", ",done,1,")
                    .doesNotContain("SEKRET");
        }
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3})
    void whatExpressionsAndErrorsMakeOfAValueIsHiddenToo(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            for (String value :
                    List.of("xSEKRETx", "a;SEKRET b", "it's SEKRET--b", "ab${SEKRET}", "SEKRET\nSEKRET".repeat(30))) {
                for (String define : List.of(
                        "@pipeline().parameters.p",
                        "@substring(pipeline().parameters.p, 1, 7)",
                        "@toLower(replace(pipeline().parameters.p, 'T', '_'))",
                        "@int(pipeline().parameters.p)")) {
                    Path file = secure(
                            rig,
                            "{\"type\": \"securestring\"}",
                            "SELECT 'kept', '${hiveconf:d}'; SELECT t.${hiveconf:d} FROM (SELECT 1 AS a) t",
                            '"' + define + '"');
                    assertThat(everything(rig, file, "--param", "p=" + value))
                            .as(define + " of " + value)
                            .contains("secret not saved")
                            .doesNotContainIgnoringCase("SEKR");
                }
            }
            assertThat(storedText(rig)).contains("SELECT 'kept', '(secret not saved)'");
        }
    }

    @Test
    void aShortValueIsHiddenInsideOtherText() throws IOException {
        for (String value : List.of("bond", "qz")) {
            try (Rig rig = new Rig(Target.LOCAL)) {
                Path file = secure(
                        rig,
                        "{\"type\": \"SecureString\"}",
                        "SELECT CAST('x${hiveconf:d}y' AS INT)",
                        "\"@pipeline().parameters.p\"");
                assertThat(everything(rig, file, "--param", "p=" + value))
                        .contains("x(secret not saved)y")
                        .doesNotContain("x" + value + "y");
            }
        }
    }

    @Test
    void aDefaultATriggersValueAndASecureDefineAreHidden() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            String script = "SELECT CAST('${hiveconf:d}' AS INT)";
            String define = "\"@pipeline().parameters.p\"";
            String wrapped = "{\"type\": \"SecureString\", \"value\": \"SEKRET\"}";
            String hidden = "convert string '(secret not saved)'";
            assertThat(everything(
                            rig,
                            secure(rig, "{\"type\": \"SecureString\", \"defaultValue\": \"SEKRET\"}", script, define)))
                    .contains(hidden)
                    .doesNotContain("SEKRET");
            assertThat(everything(rig, secure(rig, "{}", script, wrapped)))
                    .contains(hidden)
                    .doesNotContain("SEKRET");
            assertThat(everything(rig, secure(rig, "{\"defaultValue\": SEKRET}", script, define)))
                    .contains("not valid JSON")
                    .doesNotContain("SEKRET");
            for (String value : List.of(wrapped, "\"@concat('SEK', 'RET')\"", "\"@SEKRET!\"")) {
                rig.write("p/t.json", """
                        {"properties": {"type": "ScheduleTrigger", "pipelines": [{"pipelineReference": {"referenceName": "p"}, "parameters": {"p": %s}}]}}""".formatted(value));
                assertThat(everything(
                                rig,
                                secure(
                                        rig,
                                        value.equals(wrapped) ? "{}" : "{\"type\": \"SecureString\"}",
                                        script,
                                        define)))
                        .contains(hidden)
                        .doesNotContain("SEK");
            }
        }
    }

    @Test
    void aValueComesFromTheEnvironmentAndChangingItRunsNothingAgain() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql("CREATE TABLE t (v VARCHAR)");
            Path file = secure(
                    rig,
                    "{\"type\": \"SecureString\"}",
                    "INSERT INTO t VALUES ('${hiveconf:d}')",
                    "\"@pipeline().parameters.p\"");
            assertThat(days(rig, "run", file, 4).failed(1)).contains("FORAGER_PARAM_P");
            rig.environment.put("FORAGER_PARAM_P", "first");
            days(rig, "run", file, 4).succeeded();
            assertThat(days(rig, "run", file, 4, "--param", "p=second").err()).contains("Ran 0 slices. Now: 1 done.");
            rig.environment.remove("FORAGER_PARAM_P");
            assertThat(states(days(rig, "status", file, 4))).containsExactly("done 1");
            assertThat(rig.sql("FROM t")).isEqualTo("v\nfirst\n");
        }
    }

    @Test
    void anExportHasSecureParametersInPlaceOfSecrets() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path script = rig.write(
                    "a.hql",
                    "SET fs.s3a.secret.key=SEKRET;\nSELECT aes_decrypt(a, '${k}'), '${db_pw}' FROM t ORDER BY ${sort_key};");
            Path file = rig.folder.resolve("a.json");
            Rig.Outcome outcome = rig.run(
                    "pipeline",
                    "export",
                    script,
                    "--out",
                    file,
                    "--hivevar",
                    "k=SEKRET",
                    "--hivevar",
                    "db_pw=SEKRET",
                    "--hivevar",
                    "sort_key=day");
            assertThat(outcome.err()).contains("secret1, k, db_pw");
            assertThat(Rig.read(file) + Rig.read(rig.folder.resolve("a.pipeline.hql")))
                    .contains("secret.key=${hiveconf:secret1};")
                    .doesNotContain("SEKRET");
            assertThat(Pipeline.read(file).secureParameters()).containsExactly("db_pw", "k", "secret1");
            assertThat(Pipeline.read(file).parameters()).containsEntry("sort_key", Optional.of("day"));
        }
    }
}
