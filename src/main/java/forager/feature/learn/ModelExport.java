package forager.feature.learn;

import static forager.engine.Dialects.HIVE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.home.PendingFile;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.sql.TableName;
import forager.feature.pack.Fragments;
import forager.feature.pack.TaskKind;
import forager.present.export.FileKind;
import forager.present.export.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Saves a model for other programs. The file's extension chooses the format. */
public final class ModelExport {
    private ModelExport() {}

    public static List<String> extensions(Learner learner) {
        return learner == Learner.LINEAR ? List.of("onnx", "hql") : List.of("json", "ubj");
    }

    /**
     * Returns the files: the model, and except for HiveQL, a description of its inputs beside it.
     *
     * @param table the one that the HiveQL scores
     * @param consent to replace a file that is no earlier export
     */
    public static List<Path> save(ModelFile model, Path file, TableName table, Fragments fragments, Consent consent)
            throws IOException {
        String name = String.valueOf(file.getFileName());
        String extension = name.replaceFirst("(?s).*\\.", "").toLowerCase(Locale.ROOT);
        Learner learner = model.card().request().learner();
        if (!extensions(learner).contains(extension)) {
            throw new BadRequest(
                    "A linear model exports as .hql or .onnx, and trees as XGBoost's .json or .ubj. This model is "
                            + learner.lowerCase() + ".");
        }
        FileKind kind = switch (extension) {
            case "hql" -> FileKind.SCORING_QUERY;
            case "onnx" -> FileKind.ONNX_MODEL;
            default -> FileKind.XGBOOST_MODEL;
        };
        OutputFile.check(file, kind, List.of(model.path()), consent);
        if (extension.equals("hql")) {
            PendingFile.write(file, (new SqlExport(model, HIVE, fragments).query(table) + ";\n").getBytes(UTF_8));
            return List.of(file);
        }
        Path inputs = file.resolveSibling(name.replaceFirst("\\.\\w+$", "") + ".inputs.json");
        OutputFile.check(inputs, FileKind.MODEL_INPUTS, List.of(model.path()), consent);
        if (extension.equals("onnx")) {
            PendingFile.write(file, OnnxExport.of(model.linear()));
        } else {
            try (Trees trees = model.trees()) {
                PendingFile.write(file, trees.save(extension));
            }
        }

        PendingFile.write(inputs, describe(model.card()).toPrettyString().getBytes(UTF_8));
        return List.of(file, inputs);
    }

    /** An entry for each column of the matrix that the exported model takes, in order. */
    private static ObjectNode describe(ModelCard card) {
        boolean linear = card.request().learner() == Learner.LINEAR;
        Scaling target = card.targetScaling();
        String output = switch (card.request().task()) {
            case BINARY -> "the probability of the second class";
            case MULTICLASS -> "the probability of each class";
            case REGRESSION ->
                target.equals(Scaling.NONE)
                        ? "the predicted number"
                        : "the predicted number, once it is multiplied by output_scale and output_offset is added, in 64 bits";
        };
        String rules = linear
                ? "A number that is missing is replaced by if_missing. is_missing and equals are 1 where they hold, and otherwise 0."
                : "A category is its place in the list, from 0. A missing number, and a category that is missing or not listed, is NaN. "
                        + "A number is (value - offset) / scale, calculated in 64 bits.";
        ObjectNode description = ModelFile.JSON.createObjectNode();
        description.put("target", card.request().target());
        description.put("output", output).put("rules", rules + " " + Categories.RULE);
        if (!linear && card.request().task() == TaskKind.REGRESSION) {
            description.put("output_scale", target.scale()).put("output_offset", target.offset());
        }
        description.set("classes", ModelFile.JSON.valueToTree(card.classes()));
        ArrayNode inputs = description.putArray("inputs");
        for (ModelInput input : card.inputs()) {
            Supplier<ObjectNode> entry = () -> inputs.addObject()
                    .put("column", input.column())
                    .put("part", input.part().name().toLowerCase(Locale.ROOT));
            if (input.part() == ColumnPart.NUMBER && linear) {
                entry.get().put("if_missing", input.mean());
                if (input.hadMissing()) {
                    entry.get().put("is_missing", true);
                }
            } else if (input.part() == ColumnPart.NUMBER) {
                Scaling scaling = input.scaling();
                entry.get().put("offset", scaling.offset()).put("scale", scaling.scale());
            } else if (linear) {
                input.categories().forEach(category -> entry.get().put("equals", category));
            } else {
                entry.get().set("categories", ModelFile.JSON.valueToTree(input.categories()));
            }
        }
        return description;
    }
}
