package forager.feature.learn;

import static org.assertj.core.api.Assertions.assertThat;

import ai.onnxruntime.OrtException;
import forager.feature.pack.TaskKind;
import forager.files.SharedRig;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UseTest {
    @RegisterExtension
    static final SharedRig LOCAL = new SharedRig();

    private final Rig rig = LOCAL.get();

    @ParameterizedTest
    @EnumSource
    void aFileIsScoredAsItsTableIsWhateverItsHeaderAndItsNewCategories(Learner learner) throws IOException {
        Orders.into(rig);
        Path model = Orders.train(rig, TaskKind.BINARY, learner).path();
        Path file = rig.folder.resolve("orders.csv");
        rig.run("export", rig.table("t"), "--out", file).succeeded();
        String fromTable = rig.run("predict", model, rig.table("t")).succeeded();

        assertThat(fromTable)
                .startsWith(Files.readAllLines(file).get(0) + ",prediction,probability,unknown_categories\n");
        assertThat(rig.run("predict", model, file).succeeded()).isEqualTo(fromTable);
        String typed =
                "Note;PRICE;Region;Zip;Placed;Gift\nx;99,5;Atlantis;01;2024-01-01;TRUE\ny;0,5;south;77;;\nz;;north;;;\n";
        assertThat(rig.run("predict", model, rig.write("typed.csv", typed))
                        .succeeded()
                        .lines()
                        .skip(1))
                .satisfiesExactly(
                        dear -> assertThat(dear).startsWith("x,99.5,Atlantis,01,2024-01-01,true,true,0."),
                        cheap -> assertThat(cheap).startsWith("y,0.5,south,77,,,false,"),
                        unknown -> assertThat(unknown).matches("z,,north,,,,(true|false),0\\.\\d+,"));
        assertThat(rig.run("predict", model, rig.folder.resolve("typed.csv")).err())
                .contains("has not learnt the region of 1 row, such as \"Atlantis\"");
        assertThat(rig.run("predict", model, rig.write("a.csv", "price,region\n1,north\n"))
                        .failed(1))
                .contains("columns zip, placed, gift");
        assertThat(rig.run("predict", model, rig.write("a.csv", typed.replace("0,5", "free")))
                        .failed(1))
                .contains("numbers in price");
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedModelIsRefusedOrStillWhole(Learner learner) throws IOException {
        Orders.into(rig);
        byte[] whole = Files.readAllBytes(
                Orders.train(rig, TaskKind.REGRESSION, learner).path());
        Path file = rig.write("a.csv", "price,region,zip,placed,gift\n1,north,01,2024-01-01,true\n");
        Path model = Files.write(rig.folder.resolve("a.model"), whole);
        String expected = rig.run("predict", model, file).succeeded();
        Random random = new Random(1);
        for (int i = 0; i < 40; i++) {
            byte[] damaged = Arrays.copyOf(whole, i % 4 == 0 ? random.nextInt(whole.length) : whole.length);
            if (i % 4 > 0) {
                damaged[i % 4 == 1 ? whole.length - 1 - random.nextInt(140) : random.nextInt(whole.length)] ^=
                        (byte) (1 + random.nextInt(255));
            }
            Rig.Outcome outcome = rig.run("predict", Files.write(model, damaged), file);
            assertThat(outcome.exitCode() == 0 ? outcome.out() : outcome.err())
                    .contains(outcome.exitCode() == 0 ? expected : "is damaged");
        }
        assertThat(rig.run("predict", file, file).failed(1)).contains("not a model");
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void theWarehousePredictsByTheQueryWhatTheAppDoes(Target target) throws IOException {
        try (Rig rig = Orders.in(target)) {
            for (TaskKind task : TaskKind.values()) {
                Exports.assertQueryAgrees(rig, Orders.train(rig, task, Learner.LINEAR), 1e-9);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void onnxAndXgboostPredictWhatTheAppDoes(TaskKind task) throws IOException, OrtException, XGBoostError {
        Orders.into(rig);
        for (Learner learner : Learner.values()) {
            Exports.assertFilesAgree(rig, Orders.train(rig, task, learner), 1e-6);
        }
    }
}
