package forager.feature.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.core.data.Column;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.feature.pack.TaskKind;
import forager.files.SharedRig;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.TaxiData;
import forager.testing.Waiting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TrainTest {
    @RegisterExtension
    static final SharedRig LOCAL = new SharedRig();

    private final Rig rig = LOCAL.get();

    private static JsonNode train(Rig rig, Object... words) throws IOException {
        return new ObjectMapper()
                .readTree(rig.runAsIs(Stream.concat(Stream.of("train", "--format", "json"), Stream.of(words))
                                .toArray())
                        .succeeded());
    }

    private static List<String> features(JsonNode report) {
        return new ObjectMapper().convertValue(report.get("features"), new TypeReference<>() {});
    }

    @ParameterizedTest
    @EnumSource
    void eachTaskIsLearntWellBeyondItsBaseline(Learner learner) throws IOException {
        Orders.into(rig);
        ModelCard returned = Orders.train(rig, TaskKind.BINARY, learner).card();
        assertThat(returned.features()).containsExactly("region", "zip", "price", "placed", "gift");
        assertThat(returned.leftOut()).containsKeys("order_id", "token", "constant", "items", "refund");
        assertThat(returned.evaluation().scores().get("auc")).isGreaterThan(0.97);
        assertThat(returned.evaluation().random().baseline()).containsEntry("auc", 0.5);
        assertThat(returned.evaluation().importance().subList(0, 2))
                .extracting(Evaluation.Importance::column)
                .containsExactlyInAnyOrder("price", "region");
        assertThat(returned.evaluation().leaks()).isEmpty();
        assertThat(List.of(
                        returned.evaluation().random().trainingRows(),
                        returned.evaluation().random().heldOutRows()))
                .allSatisfy(rows -> assertThat(rows % 750).isIn(0L, 1L, 749L));

        ModelCard size = Orders.train(rig, TaskKind.MULTICLASS, learner).card();
        assertThat(size.classes()).containsExactly("it's rare", "large", "small");
        assertThat(Evaluation.recall(size.evaluation().random().confusion(), 0))
                .as("the rare class")
                .isGreaterThan(0.8);

        ModelCard cost = Orders.train(rig, TaskKind.REGRESSION, learner).card();
        assertThat(cost.rowsWithoutTarget()).isEqualTo(30);
        assertThat(cost.evaluation().scores().get("r2")).isBetween(0.85, 0.96);
        assertThat(cost.evaluation().random().baseline().get("r2")).isBetween(-0.02, 0.0);
        assertThat(rig.run("models").succeeded().lines()).hasSize(4);
    }

    @Test
    void theScoresAreThoseWorkedOutByHand() {
        Metrics binary = new Metrics(
                TaskKind.BINARY, 2, new double[] {0, 0, 0, 1, 1}, new double[][] {{0.1}, {0.4}, {0.6}, {0.4}, {0.9}});
        assertThat(binary.scores().values())
                .usingComparatorForType(Comparator.comparing((Double score) -> Math.round(score * 1e9)), Double.class)
                .containsExactly(4.5 / 6, 0.6, (2.0 / 3 + 0.5) / 2);
        assertThat(binary.cuts()).contains(new Evaluation.Cut(0.4, 2, 2, 0, 1), new Evaluation.Cut(0.5, 1, 1, 1, 2));
        assertThat(new Metrics(TaskKind.REGRESSION, 0, new double[] {1, 3, 5, 7}, new double[][] {{1}, {3}, {5}, {3}})
                        .scores()
                        .values())
                .containsExactly(1 - 4.0 / 5, 2.0, 1.0);
    }

    @Test
    void theSameRowsAndSeedGiveTheSameModelInAnyOrderAndOnAnyWarehouse() throws IOException {
        try (Rig local = Orders.in(Target.LOCAL);
                Rig hive = Orders.in(Target.HIVE_4)) {
            Evaluation first =
                    Orders.train(local, TaskKind.BINARY, Learner.TREES).card().evaluation();
            local.sql("CREATE OR REPLACE TABLE DB.t AS FROM DB.t ORDER BY token");

            assertThat(Orders.train(local, TaskKind.BINARY, Learner.TREES)
                            .card()
                            .evaluation())
                    .isEqualTo(first);
            assertThat(Orders.train(hive, TaskKind.BINARY, Learner.TREES).card().evaluation())
                    .isEqualTo(first);
            assertThat(train(
                                    local,
                                    local.table("t"),
                                    "--target",
                                    "returned",
                                    "--task",
                                    "binary",
                                    "--exclude",
                                    "size,cost,refund",
                                    "--seed",
                                    2)
                            .get("auc")
                            .asDouble())
                    .isNotEqualTo(first.scores().get("auc"));
        }
    }

    @Test
    void preprocessingIsFittedOnTheTrainingRowsAlone() {
        FeatureValues numbers = new FeatureValues(new Column("n", "double"), ColumnPart.NUMBER, 0);
        FeatureValues words = new FeatureValues(new Column("w", "string"), ColumnPart.CATEGORY, 0);
        for (int row = 0; row < 4; row++) {
            numbers.set(row, Arrays.asList(1.0, 3.0, 1000.0, null).get(row));
            words.set(row, List.of("a", "a", "held out", "b").get(row));
        }

        assertThat(numbers.fit(new int[] {0, 1}))
                .isEqualTo(new ModelInput("n", "double", ColumnPart.NUMBER, List.of(), 2, 1, false, Scaling.NONE));
        assertThat(words.fit(new int[] {0, 1, 3}).categories()).containsExactly("a", "b");
        assertThat(words.codesFor(words.fit(new int[] {0, 1, 3})).applyAsDouble(2))
                .isNaN();
    }

    @Test
    void aColumnThatGivesTheTargetAwayIsPointedOut() throws IOException {
        Orders.into(rig);
        assertThat(train(rig, rig.table("t"), "--target", "returned", "--task", "binary")
                        .get("warnings"))
                .anySatisfy(warning -> assertThat(warning.asText()).startsWith("refund alone gives AUC 1.000"));
    }

    @Test
    void theTaxiSampleKeepsItsLeaksOutOfEveryModelAndSoDoItsSamplesAndCopies() throws IOException {
        rig.run("demo", "--rows", 4000).succeeded();
        assertThat(rig.run("train", "taxi/tipped", "--param", "database=demo").failed(1))
                .contains("forager downsample taxi");
        rig.run("downsample", "taxi", "--param", "database=demo", "--fraction", 1)
                .succeeded();
        String sample = "demo.nyctaxi_downsampled_dataset";
        rig.run("downsample", sample, "--fraction", 0.5, "--table", "demo.half").succeeded();
        rig.run("export", "demo.half", "--keep-locally", "demo.copy").succeeded();

        List<JsonNode> reports = new ArrayList<>();
        for (String task : List.of("tipped", "tip-class", "tip-amount")) {
            reports.add(train(rig, "taxi/" + task, "--param", "database=demo"));
        }
        for (String table : List.of(sample, "demo.copy")) {
            reports.add(train(rig, table, "--target", "tipped", "--task", "binary", "--learner", "linear"));
        }

        assertThat(reports)
                .allSatisfy(report -> assertThat(features(report))
                        .contains("fare_amount", "payment_type")
                        .doesNotContain(
                                "tipped", "tip_class", "tip_amount", "total_amount", "medallion", "hack_license"));
        assertThat(reports).allSatisfy(report -> {
            assertThat(report.get("judged_on").asText()).isEqualTo("random_rows");
            assertThat(report.at("/latest_rows/column").asText()).endsWith("_datetime");
        });
        assertThat(reports.get(0).get("warnings").toString())
                .contains("payment_type alone gives AUC", "cash tips are not recorded");
        JsonNode cards = train(rig, "taxi/tipped", "--param", "database=demo", "--only", "payment_type=CRD");
        assertThat(cards.get("auc").asDouble()).isLessThan(0.8);
        assertThat(features(cards)).doesNotContain("payment_type");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            SELECT i AS x, 1 AS y FROM range(99) r(i)                 | binary     | only one class, 1
            SELECT i AS x, i AS y FROM range(0) r(i)                  | binary     | no rows
            SELECT i AS x, NULL::INT AS y FROM range(99) r(i)         | regression | No row has a value of y
            SELECT i AS x, i % 3 AS y FROM range(99) r(i)             | binary     | Choose multiclass
            SELECT i AS x, i AS y FROM range(99) r(i)                 | multiclass | choose regression
            SELECT i AS x, 'a' AS y FROM range(99) r(i)               | regression | no number
            SELECT i AS x, i % 2 AS y FROM range(9) r(i)              | binary     | a model needs 20
            SELECT i AS x, i = 0 AS y FROM range(99) r(i)             | binary     | could not be judged
            SELECT 1 AS x, i % 2 AS y FROM range(99) r(i)             | binary     | x: it has one value
            SELECT i % 2 AS y FROM range(99) r(i)                     | binary     | no column to learn from
            SELECT i * 1e300 AS x, i % 2 AS y FROM range(99) r(i)     | binary     | beyond
            """)
    void whatCannotBeLearntSaysWhy(String rows, String task, String message) {
        rig.sql("CREATE SCHEMA DB; CREATE TABLE DB.t AS " + rows);

        assertThat(rig.run("train", rig.table("t"), "--target", "y", "--task", task, "--out", rig.folder.resolve("m"))
                        .failed(1))
                .contains(message);
        assertThat(rig.folder.resolve("m")).doesNotExist();
    }

    @Test
    void aTableTooLargeForMemoryIsRefusedWithASampleThatFitsAndTrainingCanBeCancelled() throws IOException {
        Orders.into(rig);
        Trainer small = new Trainer(rig.warehouse(), rig.workbench.models(), rig.workbench.packs(), 400_000);
        TrainRequest request = new TrainRequest(
                rig.table("t").toString(), "returned", TaskKind.BINARY, Learner.TREES, List.of(), "", 1);
        assertThatThrownBy(() -> small.train(request, new Progress()))
                .isInstanceOfSatisfying(
                        TooManyRowsException.class,
                        refusal -> rig.run((Object[]) refusal.commandLineMessage()
                                        .replaceFirst(".*: forager ", "")
                                        .split(" ", -1))
                                .succeeded());
        assertThatThrownBy(() -> small.train(request, new Progress())).hasMessageNotContaining("forager");
        rig.sql("CREATE VIEW DB.many AS SELECT i % 997 AS a, i % 991 AS b, (i * i) % 30 AS y FROM range(300000) r(i)");
        TrainRequest slow = new TrainRequest(
                rig.table("many").toString(), "y", TaskKind.MULTICLASS, Learner.TREES, List.of(), "", 1);
        assertThat(Waiting.cancelAt(
                        "Learning",
                        Waiting.start(progress ->
                                rig.workbench.trainer(Optional.empty()).train(slow, progress))))
                .isInstanceOf(Outcome.Cancelled.class);
        assertThat(rig.workbench.models().all()).isEmpty();
        assertThat(small.train(request.on(rig.table("t_sample")), new Progress())
                        .card()
                        .evaluation()
                        .random()
                        .trainingRows())
                .isBetween(500L, 1000L);
    }

    @Test
    void theDecemberTripsReachTheFiguresInTheManual() throws IOException {
        rig.importing(TaxiData.shared().resolve("data/taxi-december-joined")).succeeded();
        rig.sql(
                "CREATE VIEW DB.classed AS SELECT *, (tip_amount > 0)::INT + (tip_amount > 5)::INT + (tip_amount > 10)::INT + (tip_amount > 20)::INT AS tip_class FROM DB.t");
        TableName trips = rig.table("classed");

        assertThat(train(rig, trips, "--target", "tipped", "--task", "binary", "--exclude", "tip_amount,tip_class")
                        .get("auc")
                        .asDouble())
                .isBetween(0.985, 0.99);
        assertThat(train(rig, trips, "--target", "tip_amount", "--task", "regression", "--exclude", "tipped,tip_class")
                        .get("r2")
                        .asDouble())
                .isBetween(0.77, 0.82);
        JsonNode classes =
                train(rig, trips, "--target", "tip_class", "--task", "multiclass", "--exclude", "tipped,tip_amount");
        assertThat(classes.get("accuracy").asDouble()).isGreaterThan(0.93);
        assertThat(classes.get("mean_recall").asDouble()).isGreaterThan(0.80);
    }

    @Test
    @Tag("heavy")
    void onePercentOfTheYearTrainsInTwoGigabytes() throws IOException, InterruptedException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 1_790_000).succeeded();
            rig.run("downsample", "taxi", "--param", "database=demo", "--fraction", 1)
                    .succeeded();
            for (List<String> task : List.of(List.of("tip-class", "trees"), List.of("tipped", "linear"))) {
                JsonNode report = new ObjectMapper()
                        .readTree(rig.runApart(
                                        List.of("-Xmx2g", "-XX:+UseSerialGC"),
                                        "train",
                                        "taxi/" + task.get(0),
                                        "--learner",
                                        task.get(1),
                                        "--param",
                                        "database=demo",
                                        "--format",
                                        "json")
                                .succeeded());
                assertThat(report.get("training_rows").asLong()
                                + report.get("held_out_rows").asLong())
                        .isGreaterThan(1_700_000);
            }
        }
    }
}
