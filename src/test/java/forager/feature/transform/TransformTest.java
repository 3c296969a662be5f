package forager.feature.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.home.Examples;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.testing.Hive3InMatrix;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import forager.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TransformTest {
    private static final String ECHO = """
            import sys
            for line in sys.stdin:
                print(line.rstrip("\\n").replace("\\\\", "\\\\\\\\").replace("\\t", "|"), line.split("\\t")[0], sep="\\t")
            """;

    private static Rig.Outcome onLocal(String script, String outputs, Object... options) throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            return rig.run(Stream.concat(
                            Stream.of(
                                    "transform",
                                    rig.write("my script.py", script),
                                    "SELECT 1 AS n",
                                    "--output",
                                    outputs),
                            Stream.of(options))
                    .toArray());
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4", "HIVE_3"})
    @Hive3InMatrix
    void theTrialAndTheWarehouseAgreeOnWhatIsFedAndWhatIsRead(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            SqlDialect dialect = rig.warehouse().dialect();
            String text = "a\tb\nc\rd\\t\"é";
            rig.sql(
                    "CREATE " + (target == Target.LOCAL ? "SCHEMA" : "DATABASE") + " DB; CREATE TABLE DB.t "
                            + (target == Target.LOCAL ? "" : "STORED AS ORC ")
                            + """
                    AS SELECT %s AS s, %s AS n, cast(NULL AS string) AS z, '' AS e, 1.0E10 AS d, cast(1.5 AS decimal(10,3)) AS m,
                      timestamp '2013-11-03 01:30:00.120' AS t, date '2020-01-02' AS dd, true AS b, cast('hi' AS binary) AS bi, %s""".formatted(
                                            dialect.quoteLiteral(text),
                                            dialect.quoteLiteral("\\N"),
                                            target == Target.LOCAL
                                                    ? "[{A: 1, s: E'x\\t' || chr(27), d: 1.0E10, m: 1.500, n: NULL::INT}] AS a, MAP {1: 'a'} AS mp"
                                                    : "array(named_struct('A', 1, 's', 'x\\t\\033', 'd', 1.0E10, 'm', 1.500, 'n', cast(NULL AS int))) AS a, map(1, 'a') AS mp"));
            Path script = rig.write("echo.py", ECHO);

            String tried = rig.run("transform", script, rig.table("t"), "--output", "line, s", "--try")
                    .succeeded();
            rig.run("transform", script, rig.table("t"), "--output", "line, s", "--table", rig.table("made"))
                    .succeeded();

            assertThat(rig.rowsOf(rig.table("made")))
                    .containsExactly(
                            "a\\tb\\nc\\rd\\\\t\"é|\\\\N|\\N||1.0E10|1.500|2013-11-03 01:30:00.12|2020-01-02|true|aGk=|"
                                    + "[{\"a\":1,\"s\":\"x\\t\\u001b\",\"d\":1.0E10,\"m\":1.5,\"n\":null}]|{\"1\":\"a\"}|"
                                    + text);
            assertThat(tried).isEqualTo(rig.sql("SELECT * FROM DB.made"));
            assertThat(rig.run("transform", script, "SELECT * FROM " + rig.table("t"), "--output", "line, s", "--try")
                            .succeeded())
                    .isEqualTo(tried);
        }
    }

    @Test
    void theScriptReachesTheClusterThroughS3() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4).onS3()) {
            assertThat(rig.run(
                                    "transform",
                                    rig.write("echo.py", ECHO),
                                    "SELECT 7 AS n, 8 AS m",
                                    "--output",
                                    "line, n",
                                    "--storage",
                                    "sandbox-s3")
                            .succeeded())
                    .isEqualTo("line,n\n7|8,7\n");
        }
    }

    @Targets
    void printedValuesTakeTheirTypesAndAFailureShowsPythonsError(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path script = rig.write("values.py", """
                    # output: s string, i bigint, d double, m decimal(5,2), b boolean, day date, t timestamp
                    import sys
                    share = 1 / int(sys.stdin.read())
                    print("", "9007199254740993", float("inf"), 1.005, True, "2020-02-29", "2013-03-10T02:30:00.5", sep="\\t")
                    print("\\\\N\\t\\t\\t\\t\\t\\t", end="")
                    """);

            assertThat(rig.run("transform", script, "SELECT 1 AS n").succeeded())
                    .isEqualTo(
                            "s,i,d,m,b,day,t\n\"\",9007199254740993,Infinity,1.01,true,2020-02-29,2013-03-10 02:30:00.5\n,,,,,,\n");
            assertThat(rig.run("transform", script, "SELECT 0 AS n", "--table", rig.table("made"))
                            .failed(1))
                    .contains("File \"values.py\", line 3", "ZeroDivisionError")
                    .doesNotContain("Vertex failed", "forager_");
            assertThat(rig.tables()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            print(None) | n int | 'None' for n, whose type is int. Print \\N for NULL
            print(1.5) | n int | '1.5' for n
            print(2**31) | n int | '2147483648' for n
            print(1000) | n decimal(5,2) | '1000' for n
            print('2021-02-29') | n date | '2021-02-29' for n
            print('a b') | a, b | a line of 1 field(s), for 2 output column(s)
            print 'old' | n | SyntaxError
            sys.stdout.buffer.write(b'\\xe9') | n | not UTF-8
            sys.exit(3) | n | exit code 3
            while True: print('x' * 1000) | n | printed more than 20 MB
            while True: sys.stdout.write('x' * 1000) | n | a line of more than 16 MB
            """)
    void whatHiveWouldTurnIntoNullsOrNeverEndIsAnError(String line, String outputs, String message) throws IOException {
        assertThat(onLocal("import sys\nsys.stdin.read()\n" + line, outputs, "--try")
                        .failed(1))
                .contains(message);
    }

    @Test
    void aQuerysOrderReachesTheScriptOnHive() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            Path script = rig.write("join.py", "import sys\nprint(*sys.stdin.read().split())");

            assertThat(rig.run(
                                    "transform",
                                    script,
                                    "SELECT n FROM (SELECT explode(array(2, 3, 1)) AS n) t ORDER BY n DESC",
                                    "--output",
                                    "seen")
                            .succeeded())
                    .isEqualTo("seen\n3 2 1\n");
        }
    }

    @Test
    void aScriptThatHangsIsStoppedWithItsProcess() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path pid = rig.folder.resolve("pid");
            Path script = rig.write(
                    "hang.py",
                    "import os, sys\nopen(r'%s', 'w').write(str(os.getpid()))\nwhile True: print('.', file=sys.stderr)"
                            .formatted(pid));

            assertThatThrownBy(() -> rig.workbench
                            .transformer(Optional.empty(), rig::storage)
                            .tryOut(
                                    Transform.of("SELECT 1", "", script, "n", "", "python3"),
                                    Duration.ofSeconds(3),
                                    new Progress()))
                    .hasMessageContaining("had not ended after 3 s");
            Waiting.until(
                    "the script is gone",
                    () -> ProcessHandle.of(Long.parseLong(Rig.read(pid)))
                            .flatMap(process -> process.info().command())
                            .isEmpty());
        }
    }

    @Test
    void wrongRequestsAreNamedBeforeAnyScriptRuns() throws IOException {
        assertThat(onLocal("", "a array<int>").failed(2)).contains("cannot be of the type array<int>");
        assertThat(onLocal("", "a, A").failed(2)).contains("The name a is taken");
        assertThat(onLocal("", "a", "--input", "m").failed(2)).contains("no input column m");
        assertThat(onLocal("", "a", "--cluster-python", "python3' -c x").failed(2))
                .contains("one command");
        assertThat(onLocal("", "a", "--python", "no-such-python").failed(1)).contains("There is no no-such-python");
        assertThat(onLocal("print(1)", "a").failed(1)).contains("before it had read every row");
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void aServerThatForbidsTransformOrLacksPythonIsExplained(Target target) throws IOException {
        try (Rig rig = new Rig(
                        target.connection()
                                + "?hive.exec.pre.hooks=org.apache.hadoop.hive.ql.security.authorization.plugin.DisallowTransformHook");
                Rig open = new Rig(target)) {
            Path script = rig.write("echo.py", ECHO);

            assertThat(rig.run("transform", script, "SELECT 1 AS n", "--output", "a, b")
                            .failed(1))
                    .contains("it forbids TRANSFORM");
            assertThat(open.run("transform", script, "SELECT 1 AS n", "--output", "a, b", "--cluster-python", "python9")
                            .failed(1))
                    .contains("start python9");
            assertThat(rig.storage().store().anyFilesAt(rig.storage().entry().root(), new Progress()))
                    .noneMatch(blob -> blob.path().name().endsWith("_script.py"));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4"})
    void theExamplesGiveTheirKnownAnswers(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.run("examples", rig.folder).succeeded();
            String visits = Files.readString(rig.folder.resolve(target == Target.LOCAL ? "visits.sql" : "visits.hql"));

            assertThat(rig.run(
                                    "transform",
                                    rig.folder.resolve(Examples.CONVERSION_PATHS),
                                    visits.substring(visits.indexOf("SELECT")))
                            .succeeded())
                    .isEqualTo("""
                    visitor,conversion,converted_at,impressions,path
                    ada,signup,2013-11-03 01:00:00 EST,1,banner at 2013-11-03 01:50:00 EDT
                    ada,purchase,2013-11-03 02:00:00 EST,2,banner at 2013-11-03 01:50:00 EDT > search at 2013-11-03 01:10:00 EST
                    """);
            // One degree along a meridian is 2π × 3958.8 / 360 miles.
            assertThat(rig.run(
                                    "transform",
                                    rig.folder.resolve(Examples.GREAT_CIRCLE),
                                    "SELECT 'm' AS medallion, 70 AS trip_distance, 40 AS pickup_latitude, -74 AS pickup_longitude, 41 AS dropoff_latitude, -74 AS dropoff_longitude")
                            .succeeded())
                    .endsWith("\nm,70.0,69.094\n");
        }
    }
}
