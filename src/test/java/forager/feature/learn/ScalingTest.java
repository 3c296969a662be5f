package forager.feature.learn;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnxruntime.OrtException;
import forager.feature.pack.TaskKind;
import forager.files.SharedRig;
import forager.testing.Rig;
import java.io.IOException;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ScalingTest {
    @RegisterExtension
    static final SharedRig LOCAL = new SharedRig();

    private final Rig rig = LOCAL.get();

    @ParameterizedTest
    @EnumSource
    void theLargeTargetIsLearnt(Learner learner) throws IOException {
        rig.importing(MadeUp.CASES.resolve("large-target.csv")).succeeded();

        assertThat(MadeUp.score(MadeUp.train(rig, TaskKind.REGRESSION, learner)))
                .isGreaterThan(0.95);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            u                  | 1.7e9 + 100 * u   | 1e-4
            u                  | -1.7e12 + 100 * u | 1e-2
            u                  | 1e-9 * u          | 1e-15
            u                  | 5 + 1e-7 * u      | 1e-13
            u                  | 1e30 * u          | 1e24
            1.7e9 + 100 * u    | u                 | 1e-6
            1.7e12 + 100 * u   | 1.7e9 + u         | 1e-4
            1e-60 * u          | u                 | 1e-6
            1e30 * u           | u                 | 1e-6
            """)
    void anyOffsetAndScaleIsLearntAndExported(String feature, String target, double tolerance)
            throws IOException, OrtException, XGBoostError {
        MadeUp.replace(
                rig,
                "SELECT i AS id, " + feature + " AS x, " + target
                        + " AS y FROM (SELECT i, draw(i, u) AS u FROM range(2000) r(i))");
        for (Learner learner : Learner.values()) {
            ModelFile model = MadeUp.train(rig, TaskKind.REGRESSION, learner);

            assertThat(MadeUp.score(model)).isGreaterThan(0.99);
            Exports.assertFilesAgree(rig, model, tolerance);
            if (learner == Learner.LINEAR) {
                Exports.assertQueryAgrees(rig, model, tolerance);
            }
        }
    }

    @Test
    void aPlaceholderOfZeroDoesNotHideAFeaturesOffset() throws IOException {
        MadeUp.replace(
                rig,
                "SELECT CASE WHEN i % 3 = 0 THEN 0 ELSE 1.7e9 + 50 * draw(i, u) END AS x, x > 1.7e9 + 25 AS y FROM range(2000) r(i)");
        assertThat(MadeUp.score(MadeUp.train(rig, TaskKind.BINARY, Learner.TREES)))
                .isGreaterThan(0.99);
    }

    @Test
    void ordinaryNumbersGoIntoAndComeOutOfExportedTreesAsTheyAre() throws IOException {
        Orders.into(rig);
        ModelCard card = Orders.train(rig, TaskKind.REGRESSION, Learner.TREES).card();

        assertThat(card.targetScaling()).isEqualTo(Scaling.NONE);
        assertThat(card.inputs()).extracting(ModelInput::scaling).containsOnly(Scaling.NONE);
    }

    @Test
    void aTinyErrorIsNotShownAsZero() {
        assertThat(Evaluation.format("rmse", 1.234e-9)).isEqualTo("1.23e-09");
    }
}
