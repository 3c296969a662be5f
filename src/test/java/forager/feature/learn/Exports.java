package forager.feature.learn;

import static forager.engine.Dialects.DUCKDB;
import static forager.engine.Dialects.HIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.sql.Script;
import forager.feature.pack.TaskKind;
import forager.testing.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import ml.dmlc.xgboost4j.java.Booster;
import ml.dmlc.xgboost4j.java.DMatrix;
import ml.dmlc.xgboost4j.java.XGBoost;
import ml.dmlc.xgboost4j.java.XGBoostError;

/** Checks a model's exports against Forager's own predictions for the rig's table t, whose first column is a number for each row. */
final class Exports {
    private Exports() {}

    static void assertQueryAgrees(Rig rig, ModelFile model, double tolerance) throws IOException {
        Path script = rig.folder.resolve("model.hql");
        rig.run("models", model.path(), "--export", script, "--table", rig.table("t"))
                .succeeded();
        String query = rig.warehouse().dialect() == DUCKDB
                ? new SqlExport(model, DUCKDB, rig.workbench.packs().commonFragments()).query(rig.table("t"))
                : Script.split(Script.read(script), HIVE).get(0).sql();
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
                    assertThat(byId.get(row.count(0)).position(i)).as("%s", row).isCloseTo(number, within(tolerance));
                } else {
                    assertThat(byId.get(row.count(0)).get(i)).as("%s", row).isEqualTo(row.get(i));
                }
            }
        }
    }

    /** Each input is built from the description alone, as another program would. */
    static void assertFilesAgree(Rig rig, ModelFile model, double tolerance)
            throws IOException, OrtException, XGBoostError {
        TaskKind task = model.card().request().task();
        Result own = Orders.scored(rig, model);
        for (String format :
                model.card().request().learner() == Learner.LINEAR ? List.of("onnx") : List.of("json", "ubj")) {
            Path file = rig.folder.resolve("model." + format);
            rig.run("models", model.path(), "--export", file).succeeded();
            JsonNode description = new ObjectMapper()
                    .readTree(rig.folder.resolve("model.inputs.json").toFile());
            double[][] inputs = own.rows().stream()
                    .map(row -> StreamSupport.stream(description.get("inputs").spliterator(), false)
                            .mapToDouble(input -> cell(
                                    description,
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
                    assertThat(outputs[i][0] * description.path("output_scale").asDouble(1)
                                    + description.path("output_offset").asDouble(0))
                            .as("%s", row)
                            .isCloseTo(
                                    row.position(own.indexOf(task == TaskKind.BINARY ? "probability" : "prediction")),
                                    within(tolerance));
                }
            }
        }
    }

    private static double cell(JsonNode description, JsonNode input, Object value) {
        String part = input.get("part").asText();
        if (part.equals("number")) {
            if (input.has("is_missing")) {
                return value == null ? 1 : 0;
            }
            return value == null
                    ? input.path("if_missing").asDouble(Double.NaN)
                    : (((Number) value).doubleValue() - input.path("offset").asDouble(0))
                            / input.path("scale").asDouble(1);
        }
        List<String> categories = new ArrayList<>();
        for (JsonNode other : description.get("inputs")) {
            if (other.get("column").equals(input.get("column"))
                    && other.get("part").equals(input.get("part"))) {
                (other.has("equals") ? List.of(other.get("equals")) : other.get("categories"))
                        .forEach(each -> categories.add(each.asText()));
            }
        }
        int place = value == null ? -1 : placeOf(text(value, part), categories);
        if (input.has("equals")) {
            return categories.indexOf(input.get("equals").asText()) == place ? 1 : 0;
        }
        return place < 0 ? Double.NaN : place;
    }

    private static String text(Object value, String part) {
        return String.valueOf(
                switch (part) {
                    case "hour" -> ((LocalDateTime) value).getHour();
                    case "month" -> ((Temporal) value).get(ChronoField.MONTH_OF_YEAR);
                    case "weekday" -> ((Temporal) value).get(ChronoField.DAY_OF_WEEK);
                    default -> value;
                });
    }

    private static int placeOf(String value, List<String> categories) {
        if (categories.contains(value)) {
            return categories.indexOf(value);
        }
        List<String> alike = categories.stream()
                .filter(each -> plain(each).equals(plain(value)))
                .toList();
        return alike.size() == 1 ? categories.indexOf(alike.get(0)) : -1;
    }

    private static String plain(String text) {
        return text.replaceAll("^[ \\t\\r\\n\\xA0]+|[ \\t\\r\\n\\xA0]+$", "")
                .replace('İ', 'i')
                .toLowerCase(Locale.ROOT)
                .replace('ς', 'σ');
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
