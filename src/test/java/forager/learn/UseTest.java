package forager.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.pack.TaskKind;
import forager.script.Dialect;
import forager.script.Script;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import forager.warehouse.Column;
import forager.warehouse.Result;
import forager.warehouse.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UseTest {
    @ParameterizedTest
    @EnumSource
    void aFileIsScoredAsItsTableIsWhateverItsHeaderAndItsNewCategories(Learner learner) throws IOException {
        try (Rig rig = Orders.in(Target.LOCAL)) {
            Path model = Orders.train(rig, TaskKind.BINARY, learner).path();
            Path file = rig.folder.resolve("orders.csv");
            rig.run("export", rig.table("t"), "--out", file).succeeded();
            String fromTable = rig.run("predict", model, rig.table("t")).succeeded();

            assertThat(fromTable).startsWith(Files.readAllLines(file).get(0) + ",prediction,probability\n");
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
                            unknown -> assertThat(unknown).matches("z,,north,,,,(true|false),0\\.\\d+"));
            assertThat(rig.run("predict", model, rig.folder.resolve("typed.csv"))
                            .err())
                    .contains("has not learnt the region of 1 row, such as \"Atlantis\"");
            assertThat(rig.run("predict", model, rig.write("a.csv", "price,region\n1,north\n"))
                            .failed(1))
                    .contains("columns zip, placed, gift");
            assertThat(rig.run("predict", model, rig.write("a.csv", typed.replace("0,5", "free")))
                            .failed(1))
                    .contains("numbers in price");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aDamagedModelIsRefusedOrStillWhole(Learner learner) throws IOException {
        try (Rig rig = Orders.in(Target.LOCAL)) {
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
    }

    @Targets
    void theWarehousePredictsByTheQueryWhatTheAppDoes(Target target) throws IOException {
        try (Rig rig = Orders.in(target)) {
            for (TaskKind task : TaskKind.values()) {
                ModelFile model = Orders.train(rig, task, Learner.LINEAR);
                Path script = rig.folder.resolve("model.hql");
                rig.run("models", model.card().id(), "--export", script).succeeded();
                String query = target == Target.LOCAL
                        ? new SqlExport(
                                        model,
                                        Dialect.LOCAL,
                                        rig.workbench.packs().commonFragments())
                                .query(rig.table("t"))
                        : Script.split(Script.read(script), Dialect.HIVE).get(0).sql();
                Result own = Orders.scored(rig, model);

                Result theirs = rig.inSession(session -> session.query(query));

                assertThat(theirs.columns())
                        .extracting(Column::name)
                        .isEqualTo(own.columns().stream().map(Column::name).toList());
                Map<Long, Row> byId =
                        theirs.rows().stream().collect(Collectors.toMap(row -> row.count(0), Function.identity()));
                for (Row row : own.rows()) {
                    for (int i = own.indexOf("prediction"); i < own.columns().size(); i++) {
                        if (row.get(i) instanceof Double number) {
                            assertThat(byId.get(row.count(0)).position(i)).isCloseTo(number, within(1e-9));
                        } else {
                            assertThat(byId.get(row.count(0)).get(i)).isEqualTo(row.get(i));
                        }
                    }
                }
            }
        }
    }

    /** Each input is built from the description alone, as another program would. */
    @ParameterizedTest
    @EnumSource
    void onnxAndXgboostPredictWhatTheAppDoes(TaskKind task) throws IOException, OrtException, XGBoostError {
        try (Rig rig = Orders.in(Target.LOCAL)) {
            for (String format : List.of("onnx", "json", "ubj")) {
                ModelFile model = Orders.train(rig, task, format.equals("onnx") ? Learner.LINEAR : Learner.TREES);
                Path file = rig.folder.resolve("model." + format);
                rig.run("models", model.path(), "--export", file).succeeded();
                JsonNode description = new ObjectMapper()
                        .readTree(rig.folder.resolve("model.inputs.json").toFile());
                Result own = Orders.scored(rig, model);
                double[][] inputs = own.rows().stream()
                        .map(row -> StreamSupport.stream(
                                        description.get("inputs").spliterator(), false)
                                .mapToDouble(input -> cell(
                                        input,
                                        row.get(own.indexOf(input.get("column").asText()))))
                                .toArray())
                        .toArray(double[][]::new);

                double[][] outputs = format.equals("onnx") ? byOnnx(file, inputs) : byXgboost(file, inputs);

                for (int i = 0; i < outputs.length; i++) {
                    Row row = own.rows().get(i);
                    if (task == TaskKind.MULTICLASS) {
                        assertThat(description
                                        .get("classes")
                                        .get((int) Predictor.choice(outputs[i], task))
                                        .asText())
                                .isEqualTo(row.text(own.indexOf("prediction")));
                    } else {
                        assertThat(outputs[i][0])
                                .isCloseTo(row.position(own.columns().size() - 1), within(1e-6));
                    }
                }
            }
        }
    }

    private static double cell(JsonNode input, Object value) {
        String part = input.get("part").asText();
        if (part.equals("number")) {
            return input.has("is_missing")
                    ? (value == null ? 1 : 0)
                    : value == null ? input.path("if_missing").asDouble(Double.NaN) : ((Number) value).doubleValue();
        }
        String category = String.valueOf(
                value instanceof LocalDateTime time
                        ? Map.of(
                                        "hour",
                                        time.getHour(),
                                        "month",
                                        time.getMonthValue(),
                                        "weekday",
                                        time.getDayOfWeek().getValue())
                                .get(part)
                        : value);
        if (input.has("equals")) {
            return input.get("equals").asText().equals(category) ? 1 : 0;
        }
        return IntStream.range(0, input.get("categories").size())
                .filter(i -> input.get("categories").get(i).asText().equals(category))
                .asDoubleStream()
                .findFirst()
                .orElse(Double.NaN);
    }

    private static double[][] byOnnx(Path file, double[][] inputs) throws OrtException {
        OrtEnvironment runtime = OrtEnvironment.getEnvironment();
        try (OrtSession session = runtime.createSession(file.toString());
                OnnxTensor tensor = OnnxTensor.createTensor(runtime, inputs);
                OrtSession.Result result = session.run(Map.of("input", tensor))) {
            return (double[][]) result.get(0).getValue();
        }
    }

    private static double[][] byXgboost(Path file, double[][] inputs) throws XGBoostError {
        float[] cells = new float[inputs.length * inputs[0].length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = (float) inputs[i / inputs[0].length][i % inputs[0].length];
        }
        Booster booster = XGBoost.loadModel(file.toString());
        return Arrays.stream(booster.predict(new DMatrix(cells, inputs.length, inputs[0].length, Float.NaN)))
                .map(output -> IntStream.range(0, output.length)
                        .mapToDouble(i -> output[i])
                        .toArray())
                .toArray(double[][]::new);
    }
}
