package forager.feature.learn;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.feature.pack.TaskKind;
import forager.files.SharedRig;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LatestRowsTest {
    @RegisterExtension
    static final SharedRig LOCAL = new SharedRig();

    private final Rig rig = LOCAL.get();

    /** A level that wanders with the row's number, which tells nothing of where it goes next. */
    private static final String WALK = "SELECT i AS step, %s, sum(draw(i, y) - 0.5) OVER (ORDER BY i) AS y"
            + " FROM (SELECT i, TIMESTAMP '2021-01-01' + INTERVAL (i) DAY AS t FROM range(1000) r(i))";

    @ParameterizedTest
    @EnumSource
    void aRandomWalkLeadsWithItsScoreOnTheLatestRowsEverywhere(Learner learner) throws IOException {
        rig.importing(MadeUp.CASES.resolve("random-walk.csv")).succeeded();

        JsonNode report = new ObjectMapper()
                .readTree(rig.runAsIs(
                                "train",
                                rig.table("t"),
                                "--target",
                                "price",
                                "--task",
                                "regression",
                                "--learner",
                                learner,
                                "--format",
                                "json")
                        .succeeded());

        double honest = report.get("r2").asDouble();
        assertThat(honest)
                .isLessThan(0.2)
                .isEqualTo(report.at("/latest_rows/r2").asDouble());
        assertThat(report.at("/random_rows/r2").asDouble())
                .isGreaterThan(learner == Learner.TREES ? 0.99 : honest + 0.1);
        assertThat(report.get("judged_on").asText()).isEqualTo("latest_rows");
        assertThat(report.get("warnings").get(0).asText()).contains("with day from 20", "much worse");
        Rig.Outcome text = rig.run("models", report.get("id").asText());
        assertThat(text.out()).startsWith("score,model,baseline,random_rows,latest_rows\nr2," + honest + ",");
        assertThat(text.err()).contains("the scores shown are those of the latest rows");
        assertThat(rig.run("models").succeeded()).contains("," + honest + ",").endsWith(",latest_rows\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t",
                "t::DATE",
                "t::VARCHAR",
                "strftime(t, '%Y-%m-%dT%H:%M:%S.%gZ')",
                "strftime(t, '%Y%m%d')",
                "strftime(t, '%Y%m%d')::INT",
                "strftime(t, '%Y/%m/%d')",
                "strftime(t, '%d/%m/%Y')",
                "strftime(t, '%-m/%-d/%Y %-I:%M %p')",
                "t::VARCHAR || '+02'",
                "CASE WHEN i % 50 = 7 THEN 'unknown' WHEN i % 50 <> 8 THEN t::VARCHAR END"
            })
    void aTimeIsFoundInAnySpellingEvenIfItIsNoFeature(String time) throws IOException {
        MadeUp.replace(rig, WALK.replace("%s", time + " AS seen"));

        for (String[] exclude : List.of(new String[0], new String[] {"seen"})) {
            Evaluation evaluation = MadeUp.train(rig, TaskKind.REGRESSION, Learner.TREES, exclude)
                    .card()
                    .evaluation();

            assertThat(evaluation.latestLeads()).isTrue();
            assertThat(evaluation.latest().get(0).from()).isEqualTo("2023-01-21");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            year, month, day      ; 2023-01-21 ; year(t) AS year, month(t) AS month, day(t) AS day
            year, month           ; 2023-02-01 ; year(t) AS year, month(t) AS month
            year, month           ; 2023-02-01 ; strftime(t, '%Y') AS year, strftime(t, '%m') AS month
            sale_year, sale_month ; 2023-02-01 ; month(t) AS sale_month, year(t) AS sale_year
            event_time            ; 2023-01-21 ; epoch(t)::BIGINT AS event_time
            event_time            ; 2023-01-21 ; epoch_ms(t) AS event_time
            created_at            ; 2023-01-21 ; epoch_us(t)::VARCHAR AS created_at
            ts                    ; 2023-01-21 ; epoch(t)::DOUBLE AS ts
            """)
    void aTimeIsFoundInPartsOrCountedFrom1970(String name, String from, String columns) throws IOException {
        MadeUp.replace(rig, WALK.replace("%s", columns));

        for (String[] exclude : List.of(new String[0], name.split(", "))) {
            Evaluation evaluation = MadeUp.train(rig, TaskKind.REGRESSION, Learner.TREES, exclude)
                    .card()
                    .evaluation();

            assertThat(evaluation.latestLeads()).isTrue();
            assertThat(evaluation.latest().get(0).column()).isEqualTo(name);
            assertThat(evaluation.latest().get(0).from()).isEqualTo(from);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "epoch(t)::BIGINT AS account_id",
                "epoch(t)::BIGINT AS amount",
                "epoch(t)::BIGINT AS time_id",
                "i * 2000000 AS run_time",
                "1950 + i // 20 AS year",
                "1950 + i // 20 AS model_year, month(t) AS month",
                "1950 + i // 20 AS birth_year, month(t) AS birth_month",
                "year(t) AS year, i % 60 AS month"
            })
    void idsAmountsAndYearsOfBirthOrMakeAreNoTimes(String columns) throws IOException {
        MadeUp.replace(rig, WALK.replace("%s", columns));
        assertThat(MadeUp.train(rig, TaskKind.REGRESSION, Learner.LINEAR)
                        .card()
                        .evaluation()
                        .latest())
                .isEmpty();
    }

    @Targets
    void aTextPartitionOrdersTheRowsAndItsNullIsNoCategory(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.importing(
                            rig.write(
                                    "a.csv",
                                    IntStream.range(0, 90)
                                            .mapToObj(i -> i + ","
                                                    + List.of("2024-01", "2024-02", "")
                                                            .get(i % 3) + "," + (i + i % 3 * 100) + "\n")
                                            .collect(joining("", "order_id,period,y\n", ""))),
                            "--partition-by",
                            "period")
                    .succeeded();

            ModelFile model = MadeUp.train(rig, TaskKind.REGRESSION, Learner.LINEAR);

            assertThat(model.card().inputs().get(0).categories()).containsExactlyInAnyOrder("2024-01", "2024-02");
            Exports.assertQueryAgrees(rig, model, 1e-9);
            MadeUp.replace(rig, WALK.replace("%s", "strftime(t, '%Y/%m/%d') AS seen"));
            assertThat(MadeUp.train(rig, TaskKind.REGRESSION, Learner.TREES, "seen")
                            .card()
                            .evaluation()
                            .latestLeads())
                    .isTrue();
        }
    }

    @Test
    void theWorstOfSeveralTimeColumnsCounts() throws IOException {
        MadeUp.replace(
                rig,
                WALK.replace(
                        "%s",
                        "DATE '1950-01-01' + (draw(i, a) * 9000)::INT AS born, DATE '2025-01-01' + (draw(i, b) * 90)::INT AS edited, t AS seen"));
        assertThat(MadeUp.train(rig, TaskKind.REGRESSION, Learner.TREES)
                        .card()
                        .evaluation()
                        .latest())
                .extracting(Evaluation.Latest::column)
                .containsExactly("seen");
    }

    @ParameterizedTest
    @EnumSource
    void aRuleThatChangesLeadsAndOneThatHoldsDoesNot(TaskKind task) throws IOException {
        String rows =
                "SELECT DATE '2020-01-01' + i::INT AS day, i AS step, x, floor(CASE WHEN i < %d THEN x ELSE 1 - x END * "
                        + (task == TaskKind.BINARY ? 2 : 3)
                        + " * 0.8 + draw(i, e) * 0.4)::INT AS y FROM (SELECT i, draw(i, x) AS x FROM range(%d) r(i))";
        for (int size : List.of(60, 100, 200, 2000)) {
            MadeUp.replace(rig, rows.formatted(size, size));
            Evaluation steady = MadeUp.train(rig, task, Learner.TREES).card().evaluation();
            assertThat(steady.latest()).hasSize(1);
            assertThat(steady.scores()).isEqualTo(steady.random().scores());
        }
        MadeUp.replace(rig, rows.formatted(1500, 2000));
        assertThat(MadeUp.score(MadeUp.train(rig, task, Learner.TREES))).isLessThan(0.35);
    }

    @Test
    void aMonthThatHoldsMostRowsGivesWayToAFinerTime() throws IOException {
        MadeUp.replace(rig, """
                SELECT if(i < 100, 2019, 2021) AS year, 1 AS month,
                  make_timestamp(year, 1, 1, 0, 0, 0) + to_minutes(40 * i) AS placed, draw(i, x) AS x, if(i < 100, -x, x) AS y
                FROM range(1000) r(i)""");
        Evaluation evaluation =
                MadeUp.train(rig, TaskKind.REGRESSION, Learner.TREES).card().evaluation();

        assertThat(evaluation.latest()).extracting(Evaluation.Latest::column).containsExactly("placed");
        assertThat(evaluation.scores().get("r2")).isGreaterThan(0.9);
    }

    @Test
    void oneLateRowOfARareClassDoesNotMakeTheLatestRowsLead() throws IOException {
        MadeUp.replace(
                rig,
                "SELECT DATE '2020-01-01' + i::INT AS day, draw(i, x) AS x, CASE WHEN i = 990 THEN 2 ELSE (x > 0.5)::INT END AS y FROM range(1000) r(i)");
        Evaluation evaluation =
                MadeUp.train(rig, TaskKind.MULTICLASS, Learner.TREES).card().evaluation();

        assertThat(evaluation.latest().get(0).performance().scores().get("mean_recall"))
                .isLessThan(0.7);
        assertThat(evaluation.scores().get("mean_recall")).isGreaterThan(0.95);
    }

    @Test
    void latestRowsThatCannotBeJudgedAreReported() throws IOException {
        MadeUp.replace(rig, "SELECT DATE '2020-01-01' + i::INT AS day, i AS step, i > 100 AS y FROM range(200) r(i)");
        assertThat(MadeUp.train(rig, TaskKind.BINARY, Learner.TREES)
                        .card()
                        .evaluation()
                        .notes())
                .singleElement()
                .asString()
                .contains("by day, because the latest rows all have the same y");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "i + 20240101",
                "'1.2.' || i",
                "'555-' || (1000 + i)",
                "DATE '2024-01-01'",
                "(10000 + i)::VARCHAR"
            })
    void otherColumnsAreNoTimes(String other) throws IOException {
        MadeUp.replace(rig, WALK.replace("%s", other + " AS other"));
        assertThat(MadeUp.train(rig, TaskKind.REGRESSION, Learner.LINEAR)
                        .card()
                        .evaluation()
                        .latest())
                .isEmpty();
    }
}
