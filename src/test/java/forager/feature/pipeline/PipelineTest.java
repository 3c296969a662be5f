package forager.feature.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.home.Examples;
import forager.core.job.Progress;
import forager.sandbox.Sandbox;
import forager.store.Blob;
import forager.store.BlobPath;
import forager.store.BlobPreview;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.Targets;
import forager.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PipelineTest {
    private static final String DAY =
            "\"defines\": {\"Day\": \"$$Text.Format('{0:yyyy-MM-dd}', SliceStart)\"}, \"scheduler\": {\"frequency\": \"Day\"}";

    static Path pipeline(Rig rig, String... activities) throws IOException {
        return rig.write(
                "p/pipeline.json",
                "{\"name\": \"p\", \"properties\": {\"activities\": [\n" + String.join(",\n", activities) + "]}}");
    }

    static String daily(String name, String script, String more) {
        return "{\"name\": \"%s\", \"type\": \"HDinsightHive\", \"typeproperties\": {\"script\": \"%s\", %s}%s}"
                .formatted(name, script, DAY, more);
    }

    static Rig.Outcome days(Rig rig, String command, Path file, int last, Object... options) {
        return rig.run(Stream.concat(
                        Stream.of(
                                "pipeline",
                                command,
                                file,
                                "--from",
                                "2024-05-04",
                                "--to",
                                "2024-05-0" + (last + 1) + "T00:00:00Z"),
                        Stream.of(options))
                .toArray());
    }

    /** Each slice's state and attempts. */
    static List<String> states(Rig.Outcome outcome) {
        return outcome.out()
                .lines()
                .filter(line -> line.contains(",2024-"))
                .map(line -> line.replaceFirst("^(?:[^,]*,){3}(\\w+),(\\d+),.*", "$1 $2"))
                .toList();
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void aBackfillThatBreaksOnItsSecondDayIsFinishedByARerunWithEachSumOnce(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path folder = Examples.copyTo(rig.folder).resolve("game-logs");
            Path file = rig.folder.resolve(Examples.PIPELINE);
            for (Path json : List.of(file, folder.resolve("dataset.json"))) {
                Files.writeString(json, Files.readString(json).replace("game-logs", rig.database));
            }
            Path second = folder.resolve("sessions/yearno=2024/monthno=05/dayno=05/log.csv");
            Path third = folder.resolve("sessions/yearno=2024/monthno=05/dayno=06/log.csv");
            String whole = Files.readString(second);
            Files.writeString(second, "102,2024-05-05 10:00:00,eight\n");
            Path late = Files.move(third, rig.folder.resolve("late.csv"));
            Object[] upload = {"upload", folder, "--to", rig.database, "--replace"};
            rig.run(upload).succeeded();

            Rig.Outcome broken = days(rig, "run", file, 6);
            assertThat(broken.failed(1))
                    .contains(
                            "SumMinutes, 2024-05-05 to 2024-05-06: In the statement on line 11",
                            "GameLogs is not there yet");
            assertThat(states(broken)).containsExactly("done 1", "failed 2", "waiting 0");

            Files.writeString(second, whole);
            Files.move(late, third);
            rig.run(upload).succeeded();
            assertThat(states(days(rig, "run", file, 6))).containsExactly("done 1", "done 3", "done 1");
            assertThat(days(rig, "run", file, 6).err()).contains("Ran 0 slices. Now: 3 done.");

            List<String> sums = new ArrayList<>();
            for (Blob blob : rig.storage().store().filesAt(new BlobPath(rig.database, "minutes"), new Progress())) {
                BlobPreview.of(rig.storage().store(), blob, new Progress())
                        .lines()
                        .forEach(line -> sums.add(blob.path().parent().lastPart() + " " + line));
            }
            assertThat(sums)
                    .containsExactlyInAnyOrder(
                            "dayno=04 101,32",
                            "dayno=04 102,35",
                            "dayno=05 102,49",
                            "dayno=05 103,5",
                            "dayno=06 101,60");
        }
    }

    @Test
    void aWriteWhoseAnswerWasLostRunsAgainOnlyAtTheUsersWord() throws IOException {
        Servers.hive(4);
        try (FaultProxy proxy = new FaultProxy(Sandbox.port(4));
                Rig rig = new Rig("jdbc:hive2://127.0.0.1:" + proxy.port() + "/default")) {
            Path file = pipeline(
                    rig, daily("a", "CREATE DATABASE IF NOT EXISTS " + rig.database, ", \"policy\": {\"retry\": 3}"));
            proxy.once("CREATE DATABASE", FaultProxy.Simple.DROP_ANSWER);

            Rig.Outcome lost = days(rig, "run", file, 5);
            assertThat(lost.failed(1)).contains("may or may not have taken effect", "--retry-unsure");
            assertThat(states(lost)).containsExactly("unsure 1", "waiting 0");
            assertThat(states(days(rig, "run", file, 5))).containsExactly("unsure 1", "waiting 0");
            assertThat(rig.run("pipeline", "run", file, "--last", "day").failed(1))
                    .contains(
                            "halted by a, 2024-05-04 to 2024-05-05",
                            "--from 2024-05-04T00:00:00Z --to 2024-05-05T00:00:00Z");
            assertThat(states(days(rig, "run", file, 5, "--retry-unsure"))).containsExactly("done 2", "done 1");
        }
    }

    @Test
    void rowsThatWereAddedBeforeAFailureOrAKillAreNotAddedAgain() throws IOException, InterruptedException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql("CREATE TABLE t (day VARCHAR)");
            Path file = pipeline(
                    rig,
                    daily(
                            "a",
                            "INSERT INTO t VALUES ('${hiveconf:Day}'); SELECT 1 FROM missing",
                            ", \"policy\": {\"retry\": 3}"));
            assertThat(states(days(rig, "run", file, 4))).containsExactly("unsure 1");

            pipeline(
                    rig,
                    daily(
                            "a",
                            "INSERT INTO t VALUES ('${hiveconf:Day}'); SELECT max(hash(i)) FROM range(1000000000000) r(i)",
                            ""));
            Process runner = rig.spawn(List.of(), "pipeline", "run", file, "--from", "2024-05-04", "--to", "2024-05-06")
                    .start();
            Waiting.until(
                    "the slice has written",
                    () -> days(rig, "status", file, 5, "--log").err().contains("SELECT max"));
            assertThat(states(days(rig, "status", file, 5))).containsExactly("unsure 1", "running 1");
            runner.destroyForcibly().waitFor();

            assertThat(states(days(rig, "run", file, 5))).containsExactly("unsure 1", "unsure 1");
            assertThat(states(days(rig, "run", file, 5, "--accept-unsure"))).containsExactly("done 1", "done 1");
            assertThat(rig.sql("FROM t ORDER BY 1")).isEqualTo("day\n2024-05-04\n2024-05-05\n");
        }
    }

    @Test
    void twoRunnersTakeTurnsAndActivitiesFollowTheirDatasets() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql("CREATE TABLE t (day VARCHAR, hours BIGINT); CREATE TABLE hours (hour VARCHAR)");
            Path file = pipeline(
                    rig,
                    daily(
                            "sum",
                            "INSERT INTO t SELECT '${hiveconf:Day}', count(*) FROM hours",
                            ", \"inputs\": [{\"name\": \"Hours\"}]"),
                    """
                    {"name": "part", "type": "HDInsightHive", "outputs": [{"name": "hours"}], "scheduler": {"frequency": "Hour", "interval": 12},
                     "typeProperties": {"script": "$$Text.Format('INSERT INTO hours VALUES (\\\\'{0:dd HH}\\\\')', SliceStart)"}}""");

            Process other = rig.spawn(List.of(), "pipeline", "run", file, "--from", "2024-05-04", "--to", "2024-05-07")
                    .start();
            Waiting.until(
                    "the other has begun",
                    () -> !states(days(rig, "status", file, 6)).get(0).startsWith("waiting"));
            assertThat(days(rig, "run", file, 6).err()).contains("Ran 0 slices. Now: 9 done.");

            assertThat(other.waitFor()).isZero();
            assertThat(rig.sql("FROM t")).isEqualTo("day,hours\n2024-05-04,2\n2024-05-05,4\n2024-05-06,6\n");
        }
    }

    @Test
    void versionTwoTakesItsWindowsFromItsTriggerAndHoldsBackWhatDependsOnAFailure() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path file = rig.write("factory/pipeline/p.json", """
                    {"name": "p", "properties": {"parameters": {"day": {"type": "string"}, "table": {"type": "string", "defaultValue": "t"}}, "activities": [
                      {"name": "second", "type": "HDInsightHive", "dependsOn": [{"activity": "first", "dependencyConditions": ["Succeeded"]}],
                       "typeProperties": {"script": "SELECT 2"}},
                      {"name": "first", "type": "HDInsightHive", "linkedServiceName": {"referenceName": "c", "type": "LinkedServiceReference"},
                       "policy": {"timeout": "0.00:00:01", "retry": 1, "retryIntervalInSeconds": 0},
                       "typeProperties": {"script": "SELECT max(hash(i)) AS ${t} FROM range(CASE WHEN '${hiveconf:d}' = '05' THEN 1000000000000 ELSE 1 END) r(i)",
                         "arguments": ["--hivevar", "t=@{pipeline().parameters.table}"],
                         "defines": {"d": {"value": "@formatDateTime(pipeline().parameters.day, 'dd')", "type": "Expression"}}}}]}}""");
            assertThat(days(rig, "run", file, 5).failed(1)).contains("the parameter day has no value");
            rig.write("factory/trigger/t.json", """
                    {"name": "t", "properties": {"type": "TumblingWindowTrigger", "typeProperties": {"frequency": "Hour", "interval": 24, "startTime": "2024-01-01T00:00:00Z"},
                     "pipeline": {"pipelineReference": {"referenceName": "p"}, "parameters": {"day": "@trigger().outputs.windowStartTime"}}}}""");

            assertThat(days(rig, "preview", file, 4, "--param", "table=u").succeeded())
                    .startsWith(
                            "-- first, 2024-05-04 to 2024-05-05\nSELECT max(hash(i)) AS u FROM range(CASE WHEN '04' =");
            Rig.Outcome outcome = days(rig, "run", file, 5);
            assertThat(states(outcome)).containsExactly("done 1", "done 1", "failed 2", "waiting 0");
            assertThat(outcome.failed(1)).contains("timed out after 1 s", "It waits for first, 2024-05-05");
            assertThat(states(days(rig, "status", file, 4, "--param", "table=t")))
                    .containsExactly("done 1", "done 1");
            assertThat(states(days(rig, "status", file, 4, "--param", "table=u")))
                    .containsExactly("waiting 0", "waiting 0");
        }
    }

    @Test
    void aScheduleRunsWhatIsDueAndARangeLeavesTheFutureWaiting() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path file = pipeline(rig, daily("a", "SELECT 1", ""));

            assertThat(rig.run("pipeline", "run", file, "--last", "3 days").err())
                    .contains("Ran 3 slices");
            assertThat(rig.run("pipeline", "run", file, "--last", "day").out()).contains(",done,1,");
            assertThat(rig.run("pipeline", "run", file, "--from", "2999-01-01", "--to", "2999-01-02")
                            .failed(1))
                    .contains("not due until 2999-01-02");
        }
    }

    @Test
    void aLongerRangeNeverRunsTheSameDaysTwiceAndOtherValuesHaveTheirOwnStates() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            String json = """
                    {"name": "p", "parameters": {"windowStart": {}, "windowEnd": {}, "region": {"defaultValue": "eu"}}, "activities": [{"name": "a", "type": "HDInsightHive",
                     "typeProperties": {"script": "SELECT '@{pipeline().parameters.windowStart} @{pipeline().parameters.windowEnd} @{pipeline().parameters.region}'"}}]}""";
            Path file = rig.write("p/p.json", json);
            days(rig, "run", file, 5).succeeded();

            assertThat(days(rig, "run", file, 6).failed(1)).contains("overlaps 2024-05-04 to 2024-05-06");
            assertThat(days(rig, "run", file, 5, "--every", "day").failed(1)).contains("overlaps");
            rig.write("p/p.json", json.replace("eu", "asia"));
            assertThat(states(days(rig, "status", file, 5))).containsExactly("waiting 0");
            assertThat(states(days(rig, "status", file, 5, "--param", "region=eu")))
                    .containsExactly("done 1");

            rig.write("p/t.json", """
                    {"properties": {"type": "ScheduleTrigger", "pipelines": [{"pipelineReference": {"referenceName": "p"}, "parameters": {"region": "@trigger().scheduledTime"}}]}}""");
            assertThat(days(rig, "preview", file, 4).succeeded())
                    .contains("2024-05-05T00:00:00Z 2024-05-05T00:00:00Z'");
        }
    }

    @Test
    void whatCannotRunIsNamedBeforeAnythingRuns() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            String harmless = daily("first", "CREATE TABLE ran (i INT)", "");
            BiFunction<Path, Integer, String> refusal =
                    (file, last) -> days(rig, "run", file, last).failed(1);

            assertThat(refusal.apply(
                            pipeline(
                                    rig,
                                    harmless,
                                    "{\"name\": \"c\", \"type\": \"Copy\"}",
                                    "{\"name\": \"p\", \"type\": \"HDInsightPig\"}"),
                            4))
                    .contains("c: It is a Copy activity", "p: It is a HDInsightPig activity");
            assertThat(refusal.apply(pipeline(rig, harmless, daily("b", "SELECT '${hiveconf:day}'", "")), 4))
                    .contains("b: ", "${hiveconf:day}, which has no value");
            assertThat(refusal.apply(pipeline(rig, harmless, daily("b", "$$Text.Shout('x')", "")), 4))
                    .contains("the function Text.Shout");
            assertThat(refusal.apply(pipeline(rig, harmless, "{\"name\": \"b\" \"type\": 1}"), 4))
                    .contains("on line 3, column 14");
            assertThat(refusal.apply(
                            pipeline(
                                    rig,
                                    harmless,
                                    daily("a", "SELECT 1", ", \"dependsOn\": [{\"activity\": \"b\"}]"),
                                    daily("b", "SELECT 1", ", \"dependsOn\": [{\"activity\": \"A\"}]")),
                            4))
                    .contains("in a cycle: a, b");
            assertThat(refusal.apply(
                            pipeline(rig, harmless.replace(", \"scheduler\": {\"frequency\": \"Day\"}", "")), 6))
                    .contains("--every day");
            assertThat(rig.run("pipeline", "run", pipeline(rig, harmless), "--from", "1900-01-01", "--to", "2024-01-01")
                            .failed(1))
                    .contains("45,290 slices, and the most is 10,000");
            assertThat(rig.run("pipeline", "run", pipeline(rig, harmless), "--from", "4/5/2024", "--to", "2024-01-01")
                            .failed(2))
                    .contains("is not a time");
            assertThat(rig.sql("SELECT count(*) AS n FROM duckdb_tables() WHERE table_name = 'ran'"))
                    .isEqualTo("n\n0\n");
        }
    }

    @Test
    void anExportedScriptRunsAsAPipelineFromItsBackslashedPath() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            Path script = rig.write("daily.hql", "CREATE DATABASE ${db} COMMENT '${hiveconf:db} @home';");
            Path file = rig.folder.resolve("daily.json");
            rig.run(
                            "pipeline",
                            "export",
                            script,
                            "--out",
                            file,
                            "--to",
                            rig.database + "/scripts",
                            "--hiveconf",
                            "db=@kept")
                    .succeeded();
            Files.writeString(file, Files.readString(file).replace("/", "\\\\"));
            assertThat(days(rig, "run", file, 4, "--param", "db_=" + rig.database)
                            .failed(1))
                    .contains("There is no script " + rig.database + "/scripts/daily.pipeline.hql");
            rig.run("upload", rig.folder.resolve("daily.pipeline.hql"), "--to", rig.database + "/scripts")
                    .succeeded();

            days(rig, "run", file, 4, "--param", "db_=" + rig.database).succeeded();

            assertThat(rig.sql("DESCRIBE DATABASE DB")).contains("@kept @home");
        }
    }
}
