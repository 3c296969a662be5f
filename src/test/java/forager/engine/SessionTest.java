package forager.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Result;
import forager.core.job.Progress;
import forager.testing.Hive3InMatrix;
import forager.testing.Rig;
import forager.testing.Target;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds on every warehouse. */
class SessionTest {
    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4", "HIVE_3"})
    @Hive3InMatrix
    void columnsHavePlainNamesAndStayDistinct(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.sql(
                    "CREATE SCHEMA DB; CREATE VIEW DB.t AS SELECT 'a' AS medallion, 1 AS id; CREATE VIEW DB.f AS SELECT 'b' AS medallion, 1 AS fare_id");
            assertThat(rig.sql("SELECT * FROM DB.t")).isEqualTo("medallion,id\na,1\n");
            assertThat(rig.sql("SELECT * FROM DB.t t JOIN DB.f f ON t.id = f.fare_id"))
                    .isEqualTo((target == Target.LOCAL ? "medallion,id,medallion_2" : "t.medallion,id,f.medallion")
                            + ",fare_id\na,1,b,1\n");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4", "HIVE_3"})
    @Hive3InMatrix
    void valuesArriveExactly(Target target) {
        try (Rig rig = new Rig(target)) {
            assertThat(rig.sql("""
                            SELECT cast('2013-03-10 02:30:00.5' AS timestamp) AS t, cast('1999-12-31' AS date) AS d, 9223372036854775807 AS big,
                              cast('12345678901234567890.10' AS decimal(22,2)) AS exact, cast(0.1 AS float) AS f, 1e7 AS round, '' AS empty,
                              cast(NULL AS string) AS absent, true AS yes""").lines())
                    .last()
                    .isEqualTo(
                            "2013-03-10 02:30:00.5,1999-12-31,9223372036854775807,12345678901234567890.10,0.1,10000000,\"\",,true");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4", "HIVE_3", "SPARK"})
    @Hive3InMatrix
    void quotedTextComesBackAsItWent(Target target) {
        List<String> pieces = List.of(
                "'",
                "\"",
                "`",
                "\\",
                ";",
                "--",
                "/*",
                "*/",
                "${env:HOME}",
                "$",
                "{",
                "}",
                "\n",
                "\r",
                "\t",
                "\0",
                "1",
                "%",
                "_",
                "é",
                "😀",
                " ",
                "\\u0041",
                "#");
        Random random = new Random(1);
        List<String> texts = Stream.generate(() -> random.ints(random.nextInt(9), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(joining()))
                .limit(300)
                .toList();
        try (Rig rig = new Rig(target)) {
            Result result = rig.inSession(session -> session.query("SELECT "
                    + IntStream.range(0, texts.size())
                            .mapToObj(i -> session.dialect().quoteLiteral(texts.get(i)) + " AS c" + i)
                            .collect(joining(", "))));
            assertThat(result.rows().get(0).values()).isEqualTo(texts);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4", "HIVE_3", "SPARK"})
    @Hive3InMatrix
    void aMissingTableIsNamed(Target target) {
        try (Rig rig = new Rig(target)) {
            assertThat(rig.run("sql", "-e", "SELECT * FROM nowhere").failed(1))
                    .contains("nowhere")
                    .doesNotContain("Exception");
            assertThat(rig.runPack("explore", "taxi/tipped").failed(1))
                    .contains(rig.database, "fare", "Load the data first");
            assertThat(rig.runPack("downsample", "taxi").failed(1)).contains(rig.database, "Load the data first");
        }
    }

    @Test
    void aResultIsCutOffOnlyIfThereAreMoreRows() {
        try (Rig rig = new Rig(Target.LOCAL);
                Session session = rig.warehouse().open(new Progress())) {
            assertThat(session.query("FROM range(11)", 10).cutOff()).isTrue();
            assertThat(session.query("FROM range(10)", 10).cutOff()).isFalse();
        }
    }
}
