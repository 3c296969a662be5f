package forager.feature.pipeline;

import static forager.feature.pipeline.PipelineTest.daily;
import static forager.feature.pipeline.PipelineTest.days;
import static forager.feature.pipeline.PipelineTest.pipeline;
import static forager.feature.pipeline.PipelineTest.states;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.job.Progress;
import forager.engine.Session;
import forager.engine.UserSession;
import forager.engine.WriteOutcomeUnknownException;
import forager.sandbox.Sandbox;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class UnconfirmedWriteTest {
    private static final String PIPELINE = """
            {"name": "p", "parameters": {"rows": {"defaultValue": "1"}}, "activities": [{"name": "a", "type": "HDInsightHive", "scheduler": {"frequency": "Day"},
             "typeProperties": {"script": "CREATE OR REPLACE TABLE t AS SELECT max(hash(i)) FROM range(@{pipeline().parameters.rows}) r(i)"}}]}""";
    private static final String ENDLESS = "rows=1000000000000";

    private static Path killedWhileWriting(Rig rig) throws IOException, InterruptedException {
        Path file = rig.write("p/p.json", PIPELINE);
        Process runner = rig.spawn(
                        List.of(),
                        "pipeline",
                        "run",
                        file,
                        "--from",
                        "2024-05-01",
                        "--to",
                        "2024-05-02",
                        "--param",
                        ENDLESS)
                .start();
        try {
            Waiting.until(
                    "the write is sent",
                    () -> rig.run(
                                    "pipeline",
                                    "status",
                                    file,
                                    "--from",
                                    "2024-05-01",
                                    "--to",
                                    "2024-05-02",
                                    "--param",
                                    ENDLESS)
                            .out()
                            .contains("CREATE OR"));
            assertThat(days(rig, "status", file, 4).err()).doesNotContain("halted");
        } finally {
            runner.destroyForcibly().waitFor();
        }
        return file;
    }

    private static Rig.Outcome firstOfMay(Rig rig, Path file, Object... options) {
        return rig.run(Stream.concat(
                        Stream.of("pipeline", "run", file, "--from", "2024-05-01", "--to", "2024-05-02"),
                        Stream.of(options))
                .toArray());
    }

    @Test
    void aKillDuringAWriteHaltsEveryRangeAndEveryParameterUntilThatSliceIsSettled() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path file = killedWhileWriting(rig);
            for (Rig.Outcome outcome : List.of(
                    days(rig, "run", file, 4),
                    days(rig, "run", file, 4, "--again"),
                    days(rig, "run", file, 4, "--accept-unsure", "--param", ENDLESS),
                    firstOfMay(rig, file, "--accept-unsure"),
                    firstOfMay(rig, file, "--retry-unsure"),
                    rig.run("pipeline", "run", file, "--last", "day"))) {
                assertThat(outcome.failed(1))
                        .contains(
                                "Ran 0 slices",
                                "halted by a, 2024-05-01 to 2024-05-02",
                                "--from 2024-05-01T00:00:00Z --to 2024-05-02T00:00:00Z --param " + ENDLESS);
            }
            assertThat(days(rig, "status", file, 4).err())
                    .contains("halted by a, 2024-05-01 to 2024-05-02 (" + ENDLESS + ")");
            assertThat(firstOfMay(rig, file, "--accept-unsure", "--param", ENDLESS)
                            .succeeded())
                    .contains(",done,1,");
            assertThat(states(days(rig, "run", file, 4))).containsExactly("done 1");
        }
    }

    @Test
    void aHaltCanBeSettledAfterItsActivityAndParametersAreRenamed() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path file = killedWhileWriting(rig);
            Files.writeString(file, PIPELINE.replace("\"a\"", "\"b\"").replace("rows", "size"));
            assertThat(days(rig, "run", file, 4).failed(1)).contains("halted by an activity that it no longer has");
            firstOfMay(rig, file, "--retry-unsure").succeeded();
            days(rig, "run", file, 4).succeeded();
        }
    }

    @Test
    void aCancelThatTheServerDoesNotConfirmHalts() throws IOException {
        Servers.hive(4);
        try (FaultProxy proxy = new FaultProxy(Sandbox.port(4));
                Rig rig = new Rig("jdbc:hive2://127.0.0.1:" + proxy.port() + "/default")) {
            Path file = pipeline(
                    rig,
                    daily("a", "DROP TABLE IF EXISTS " + rig.database, ", \"policy\": {\"timeout\": \"00:00:08\"}"));
            proxy.once("DROP TABLE", FaultProxy.Simple.HANG);
            assertThat(days(rig, "run", file, 4).failed(1)).contains("did not confirm the cancel");
            assertThat(states(days(rig, "run", file, 5))).containsExactly("unsure 1", "waiting 0");
        }
    }

    @Test
    void aCancelWhileTheServerIsOutOfTouchLeavesTheWritesFateUnknown() throws IOException {
        Servers.hive(4);
        try (FaultProxy proxy = new FaultProxy(21001);
                Rig rig = new Rig(
                        "jdbc:hive2://127.0.0.1:" + proxy.port() + "/default;transportMode=http;httpPath=hive2");
                UserSession userSession = rig.warehouse().userSession()) {
            Progress progress = new Progress();
            Session session = userSession.open(progress);
            proxy.rule = request -> {
                if (!request.contains("GetOperationStatus")) {
                    return FaultProxy.Simple.PASS;
                }
                if (progress.status().detail().startsWith("Lost touch")) {
                    progress.cancel();
                }
                return FaultProxy.Simple.DROP;
            };
            assertThatThrownBy(() -> session.execute("DROP TABLE IF EXISTS " + rig.database))
                    .isInstanceOf(WriteOutcomeUnknownException.class);
        }
    }
}
