package forager.feature.learn;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnxruntime.OrtException;
import forager.core.data.Row;
import forager.feature.pack.TaskKind;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import ml.dmlc.xgboost4j.java.XGBoostError;

class CategoriesTest {
    private static final String LEARNT = """
            SELECT i AS id, ['Card', 'Cash', 'eu', 'EU', 'Οδός', 'Izmir', ' Café'][i % 7 + 1] AS pay, ['a', 'b'][i % 2 + 1] AS shop,
              i % 7 * 10 + i % 2 AS y FROM range(700) r(i)""";
    /** Each row has the id of the row that it should score as. */
    private static final String SPELLED = """
            SELECT *, 0 AS y FROM (VALUES (0, 'Card', 'a', 0), (1, 'card', 'a', 0), (2, 'CARD', 'A', 0), (3, 'Card ', 'a', 0),
              (4, chr(160) || 'cArd' || chr(9), ' a', 0), (5, 'eu', 'a', 5), (6, 'EU', 'a', 6), (7, NULL, 'a', 7), (8, 'Eu', 'a', 7),
              (9, 'Ca rd', 'a', 7), (10, ' ', 'a', 7), (11, 'Οδός', 'a', 11), (12, 'ΟΔΌΣ', 'a', 11), (13, 'Izmir', 'a', 13),
              (14, 'İZMİR', 'a', 13), (15, ' Café', 'a', 15), (16, 'CAFÉ', 'a', 15), (17, 'Cheque', 'z', 17)) v(id, pay, shop, same)""";

    @Targets
    void anotherSpellingScoresAsWhatWasLearntAndAnUnknownOneIsMarked(Target target)
            throws IOException, OrtException, XGBoostError {
        try (Rig rig = MadeUp.table(target, LEARNT)) {
            ModelFile linear = MadeUp.train(rig, TaskKind.REGRESSION, Learner.LINEAR);
            ModelFile trees = MadeUp.train(rig, TaskKind.REGRESSION, Learner.TREES);
            MadeUp.replace(rig, SPELLED);

            for (ModelFile model : List.of(linear, trees)) {
                List<Row> rows = Orders.scored(rig, model).rows().stream()
                        .sorted(Comparator.comparingLong(row -> row.count(0)))
                        .toList();

                assertThat(rows)
                        .allSatisfy(row -> assertThat(row.get(5))
                                .isEqualTo(rows.get((int) row.count(3)).get(5)));
                assertThat(Stream.of(0, 5, 6, 11, 13, 15)
                                .map(id -> Math.round(rows.get(id).position(5) / 10)))
                        .containsExactly(0L, 2L, 3L, 4L, 5L, 6L);
                assertThat(rows)
                        .filteredOn(row -> row.get(6) != null)
                        .extracting(row -> row.text(0) + ": " + row.text(6))
                        .containsExactly("8: pay", "9: pay", "17: pay, shop");
                Exports.assertFilesAgree(rig, model, 1e-6);
            }
            Exports.assertQueryAgrees(rig, linear, 1e-9);
        }
    }
}
