package forager.feature.learn;

import ai.onnx.proto.OnnxMl;
import java.util.List;
import java.util.stream.IntStream;

/** A linear model as an ONNX graph from {@code input}, a matrix of doubles with a column for each weight, to {@code output}. */
final class OnnxExport {
    private static final int IR_VERSION = 7;
    private static final int OPERATORS_VERSION = 13;

    private OnnxExport() {}

    static byte[] of(Linear model) {
        int outputs = model.scores().size();
        int width = model.scores().get(0).weights().size();
        OnnxMl.GraphProto.Builder graph = OnnxMl.GraphProto.newBuilder()
                .setName("linear")
                .addInput(matrix("input", width))
                .addOutput(matrix("output", outputs))
                .addInitializer(constant(
                                "weights",
                                IntStream.range(0, width)
                                        .boxed()
                                        .flatMap(slot -> model.scores().stream()
                                                .map(score -> score.weights().get(slot)))
                                        .toList())
                        .addDims(width)
                        .addDims(outputs))
                .addInitializer(constant(
                                "intercepts",
                                model.scores().stream()
                                        .map(Linear.Score::intercept)
                                        .toList())
                        .addDims(outputs))
                .addNode(node("MatMul", "products", "input", "weights"))
                .addNode(node("Add", "scores", "products", "intercepts"))
                .addNode(node(
                        switch (model.task()) {
                            case BINARY -> "Sigmoid";
                            case MULTICLASS -> "Softmax";
                            case REGRESSION -> "Identity";
                        },
                        "output",
                        "scores"));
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
        return OnnxMl.TensorProto.newBuilder()
                .setName(name)
                .setDataType(OnnxMl.TensorProto.DataType.DOUBLE_VALUE)
                .addAllDoubleData(values);
    }

    private static OnnxMl.ValueInfoProto.Builder matrix(String name, int columns) {
        OnnxMl.TensorShapeProto.Builder shape = OnnxMl.TensorShapeProto.newBuilder()
                .addDim(OnnxMl.TensorShapeProto.Dimension.newBuilder().setDimParam("rows"))
                .addDim(OnnxMl.TensorShapeProto.Dimension.newBuilder().setDimValue(columns));
        return OnnxMl.ValueInfoProto.newBuilder()
                .setName(name)
                .setType(OnnxMl.TypeProto.newBuilder()
                        .setTensorType(OnnxMl.TypeProto.Tensor.newBuilder()
                                .setElemType(OnnxMl.TensorProto.DataType.DOUBLE_VALUE)
                                .setShape(shape)));
    }
}
