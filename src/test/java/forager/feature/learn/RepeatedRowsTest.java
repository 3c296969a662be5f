package forager.feature.learn;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Progress;
import forager.feature.pack.TaskKind;
import forager.files.SharedRig;
import forager.testing.Rig;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class RepeatedRowsTest {
    @RegisterExtension
    static final SharedRig LOCAL = new SharedRig();

    private final Rig rig = LOCAL.get();

    @Test
    void aCoinTossIsNotLearntFromItsCopies() throws IOException {
        rig.importing(MadeUp.CASES.resolve("repeated-rows.csv")).succeeded();

        ModelFile model = MadeUp.train(rig, TaskKind.BINARY, Learner.TREES);

        assertThat(MadeUp.score(model)).isBetween(0.38, 0.62);
        assertThat(rig.run("models", model.path()).err()).contains("repeat another row's features: 1,500");
    }

    /** Row i is a copy of the original n. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            i // 4              ; draw(n, a) AS a
            i // 25             ; draw(n, a) AS a, draw(n, b) AS b
            i % 2500            ; draw(n, a) AS a, draw(n, b) AS b
            i // 4              ; draw(n, a) AS a, draw(n, b) AS b, i AS order_id, md5(i::VARCHAR) AS token
            i // 4              ; draw(n, a) AS a, draw(n, b) AS b, i AS line
            i // 4              ; draw(n, a) AS a, draw(n, b) AS b, TIMESTAMP '2024-01-01' + INTERVAL (i % 4 * 900 + n) HOUR AS loaded
            i // 4              ; draw(n, a) AS a, draw(n, b) AS b, 20240101 + i % 4 AS dt
            i // 4              ; draw(n, a) AS a, 'customer ' || n AS name
            i // 4              ; draw(n, a) AS a, draw(n, b) AS b, 'b' || i % 4 AS batch
            i // 4              ; draw(n, a) AS a, draw(n, b) AS b, i % 4 AS version, i AS line
            i % 1500            ; draw(n, a) AS a, draw(n, b) AS b, draw(i, c) AS weight
            i // 8              ; draw(n, a) AS a, 'customer ' || n AS name, 'part-' || i % 8 AS file
            i // 4              ; floor(draw(n, a) * 12) AS a, floor(draw(n, b) * 12) AS b, floor(draw(n, c) * 12) AS c
            i // 4              ; 'shop ' || floor(draw(n, a) * 240) AS shop
            """)
    void copiesOfEveryKindLeaveNoiseUnlearnt(String original, String features) throws IOException {
        String rows = "SELECT " + features + ", %s AS y FROM (SELECT i, " + original + " AS n FROM range(4000) r(i))";
        MadeUp.replace(rig, rows.replace("%s", "draw(n, y) < 0.5"));
        Evaluation toss =
                MadeUp.train(rig, TaskKind.BINARY, Learner.TREES).card().evaluation();
        assertThat(toss.random().scores().get("auc")).isBetween(0.33, 0.64);
        assertThat(toss.latest())
                .allSatisfy(latest ->
                        assertThat(latest.performance().scores().get("auc")).isLessThan(0.64));

        MadeUp.replace(rig, rows.replace("%s", "draw(n, y)"));
        assertThat(MadeUp.score(MadeUp.train(rig, TaskKind.REGRESSION, Learner.TREES)))
                .isLessThan(0.05);
    }

    /** Each combination n has a target of its own, which a share of its rows do not follow. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '~', textBlock = """
            2   ; 0    ; 0.999 ; 'a' || n AS a
            4   ; 0.1  ; 0.86  ; 'a' || n % 2 AS a, n // 2 AS b
            20  ; 0    ; 0.999 ; draw(n, a) AS a, 'b' || n AS b
            20  ; 0.1  ; 0.86  ; 'a' || n AS a, i AS order_id
            60  ; 0    ; 0.999 ; 'a' || n AS a
            60  ; 0    ; 0.99  ; 'a' || n % 6 AS a, 'b' || n // 6 AS b
            100 ; 0.1  ; 0.85  ; 'shop ' || n AS shop, 'town ' || n // 2 AS town
            240 ; 0.1  ; 0.8   ; 'shop ' || n AS shop
            240 ; 0.1  ; 0.8   ; 'shop ' || n AS shop, 'till ' || i // 240 AS till
            240 ; 0    ; 0.9   ; 'shop ' || n AS shop, draw(i, a) AS amount
            240 ; 0    ; 0.9   ; 'shop ' || n AS shop, floor(draw(i, a) * 5) AS items
            999 ; 0    ; 0.99  ; n % 7 AS a, draw(n, b) AS b, 'b' || i // 999 AS batch
            """)
    void combinationsThatRecurByNatureAreLearntAndJudgedFairly(
            int combinations, double noise, double least, String features) throws IOException {
        MadeUp.replace(
                rig,
                "SELECT " + features + ", (n % 7 % 2 = 0) <> (draw(i, y) < " + noise + ") AS y FROM (SELECT i, i % "
                        + combinations + " AS n FROM range(4000) r(i))");
        ModelFile model = MadeUp.train(rig, TaskKind.BINARY, Learner.TREES);

        assertThat(MadeUp.score(model)).isBetween(least, noise == 0 ? 1 : 0.94);
        assertThat(model.card().evaluation().random().heldOutRows()).isBetween(980L, 1020L);
    }

    @ParameterizedTest
    @EnumSource
    void aFewDistinctRowsTrainForEveryTask(Learner learner) throws IOException {
        MadeUp.replace(rig, "SELECT 'a' || i % 3 AS a, i % 3 * 10 AS y FROM range(3000) r(i)");
        for (TaskKind task : List.of(TaskKind.MULTICLASS, TaskKind.REGRESSION)) {
            ModelFile model = MadeUp.train(rig, task, learner);
            assertThat(MadeUp.score(model)).isGreaterThan(0.99);
            assertThat(model.card().evaluation().notes())
                    .singleElement()
                    .asString()
                    .contains("only 3 combinations");
        }
    }

    @Test
    void noSplitPartsARowFromItsCopies() {
        Dataset data = new Dataset(
                new TrainRequest("a.t", "y", TaskKind.BINARY, Learner.TREES, List.of(), "", 1),
                Column.listOf("y boolean, x double"),
                Column.listOf("day date"),
                0,
                new Progress());
        Random random = new Random(1);
        for (int original = 0; original < 600; original++) {
            boolean target = random.nextInt(5) == 0;
            double x = random.nextDouble();
            for (int copies = 1 + random.nextInt(8); copies > 0; copies--) {
                data.accept(Row.of(target, x, LocalDate.ofEpochDay(random.nextInt(365))));
            }
        }
        data.numberClasses();
        Splitter splitter = new Splitter(data, 2, 1);
        Split atRandom = splitter.atRandom();

        assertThat((double) atRandom.heldOut().length / data.rows()).isBetween(0.24, 0.26);
        for (Split split : List.of(
                atRandom,
                splitter.forStopping(atRandom.training()),
                splitter.at(data.timeColumns().get(0), 1970_10_01_000000_000L))) {
            Function<int[], List<Double>> values = rows ->
                    Arrays.stream(rows).mapToObj(data.features.get(0)::get).toList();
            assertThat(values.apply(split.heldOut()))
                    .hasSizeGreaterThan(100)
                    .doesNotContainAnyElementsOf(values.apply(split.training()));
        }
    }
}
