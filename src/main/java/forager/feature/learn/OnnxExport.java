package forager.feature.learn;

import ai.onnx.proto.OnnxMl;
import java.util.ArrayList;
import java.util.List;

/** A linear model as an ONNX graph from {@code input}, a matrix of doubles with a column for each weight, to {@code output}. */
final class OnnxExport {
    private static final int IR_VERSION = 7;
    private static final int OPERATORS_VERSION = 13;
    private static final int DOUBLE = OnnxMl.TensorProto.DataType.DOUBLE_VALUE;

    private OnnxExport() {}

    static byte[] of(Linear model) {
        int outputs = model.scores().size();
        int width = model.scores().get(0).weights().size();
        List<Double> weights = new ArrayList<>();
        for (int slot = 0; slot < width; slot++) {
            for (Linear.Score score : model.scores()) {
                weights.add(score.weights().get(slot));
            }
        }
        List<Double> intercepts =
                model.scores().stream().map(Linear.Score::intercept).toList();
        String link = switch (model.task()) {
            case BINARY -> "Sigmoid";
            case MULTICLASS -> "Softmax";
            case REGRESSION -> "Identity";
        };
        OnnxMl.GraphProto.Builder graph = OnnxMl.GraphProto.newBuilder()
                .setName("linear")
                .addInput(matrix("input", width))
                .addOutput(matrix("output", outputs))
                .addInitializer(constant("weights", weights).addDims(width).addDims(outputs))
                .addInitializer(constant("intercepts", intercepts).addDims(outputs))
                .addNode(node("MatMul", "products", "input", "weights"))
                .addNode(node("Add", "scores", "products", "intercepts"))
                .addNode(node(link, "output", "scores"));
        return OnnxMl.ModelProto.newBuilder()
                .setIrVersion(IR_VERSION)
                .setProducerName("Forager")
                .addOpsetImport(OnnxMl.OperatorSetIdProto.newBuilder().setVersion(OPERATORS_VERSION))
                .setGraph(graph)
                .build()
                .toByteArray();
    }

    private static OnnxMl.NodeProto.Builder node(String operator, String output, String... inputs) {
        return OnnxMl.NodeProto.newBuilder()
                .setOpType(operator)
                .addAllInput(List.of(inputs))
                .addOutput(output);
    }

    private static OnnxMl.TensorProto.Builder constant(String name, List<Double> values) {
        return OnnxMl.TensorProto.newBuilder().setName(name).setDataType(DOUBLE).addAllDoubleData(values);
    }

    private static OnnxMl.ValueInfoProto.Builder matrix(String name, int columns) {
        OnnxMl.TensorShapeProto.Builder shape = OnnxMl.TensorShapeProto.newBuilder()
                .addDim(OnnxMl.TensorShapeProto.Dimension.newBuilder().setDimParam("rows"))
                .addDim(OnnxMl.TensorShapeProto.Dimension.newBuilder().setDimValue(columns));
        OnnxMl.TypeProto.Builder type = OnnxMl.TypeProto.newBuilder();
        type.getTensorTypeBuilder().setElemType(DOUBLE).setShape(shape);
        return OnnxMl.ValueInfoProto.newBuilder().setName(name).setType(type);
    }
}
