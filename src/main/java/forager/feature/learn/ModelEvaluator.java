package forager.feature.learn;

import static java.util.Objects.requireNonNull;

import forager.core.job.Progress;
import forager.feature.pack.TaskKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Measures a model on the held-out rows of one split. */
final class ModelEvaluator {
    private static final int BATCH = 50_000;
    private static final int SHUFFLED_ROWS = 20_000;
    private static final int DRAWN_PAIRS = 3000;
    private static final int BINS = 256;
    private static final int LOOKED_UP_ROWS = 200_000;

    private final Dataset data;
    private final Split split;
    private final Features features;
    private final List<ModelInput> inputs;
    private final TaskKind task;
    private final int classes;
    private final Progress progress;

    ModelEvaluator(Dataset data, Split split, Features features, TaskKind task, int classes, Progress progress) {
        this.data = data;
        this.split = split;
        this.features = features;
        this.inputs = features.inputs();
        this.task = task;
        this.classes = classes;
        this.progress = progress;
    }

    Performance performance(Predictor model) {
        progress.step("Scoring the held-out rows");
        int[] rows = split.heldOut();
        double[][] outputs = new double[rows.length][];
        for (int from = 0; from < rows.length; from += BATCH) {
            progress.checkCancelled();
            progress.advance((double) from / rows.length);
            double[][] batch =
                    model.predict(features.codes(Arrays.copyOfRange(rows, from, Math.min(rows.length, from + BATCH))));
            System.arraycopy(batch, 0, outputs, from, batch.length);
        }
        Metrics metrics = metrics(rows, outputs);
        return new Performance(
                split.training().length,
                rows.length,
                metrics.scores(),
                lookingUp(row -> 0, 1).scores(),
                metrics.standardError(),
                metrics.confusion(),
                metrics.cuts(),
                metrics.pairs(DRAWN_PAIRS));
    }

    private Metrics metrics(int[] rows, double[][] outputs) {
        return new Metrics(task, classes, data.labels(rows), outputs);
    }

    List<Evaluation.Importance> importance(Predictor model) {
        progress.step("Weighing the features");
        List<String> columns =
                inputs.stream().map(ModelInput::column).distinct().toList();
        // Fewer rows for many columns, so that the time does not grow with their square.
        int[] rows = Arrays.copyOf(
                split.heldOut(),
                Math.min(split.heldOut().length, Math.max(500, Math.min(SHUFFLED_ROWS, 400_000 / inputs.size()))));
        double[][] codes = features.codes(rows);
        double whole = metrics(rows, model.predict(codes)).headline();
        List<Evaluation.Importance> importance = new ArrayList<>();
        for (String column : columns) {
            progress.part(column, importance.size(), 1, columns.size());
            int[] own = IntStream.range(0, inputs.size())
                    .filter(i -> inputs.get(i).column().equals(column))
                    .toArray();
            // The rows are in a random order, so taking each one's value from the next shuffles them.
            double[][] shuffled = new double[codes.length][];
            for (int row = 0; row < codes.length; row++) {
                shuffled[row] = codes[row].clone();
                for (int input : own) {
                    shuffled[row][input] = codes[(row + 1) % codes.length][input];
                }
            }
            importance.add(new Evaluation.Importance(
                    column, whole - metrics(rows, model.predict(shuffled)).headline()));
        }
        importance.sort(Comparator.comparingDouble(Evaluation.Importance::loss).reversed());
        return importance;
    }

    /** @param caveats what to add where a column nearly determines the target, by column */
    List<Evaluation.Leak> leaks(Map<String, Double> baseline, Map<String, String> caveats) {
        progress.step("Trying each feature alone");
        String score = task == TaskKind.MULTICLASS ? "accuracy" : Metrics.headline(task);
        double trivial = requireNonNull(baseline.get(score));
        List<Evaluation.Leak> leaks = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            ModelInput input = inputs.get(i);
            progress.part(input.name(), i, 1, inputs.size());
            IntUnaryOperator group = groups(features.column(i), input);
            double alone =
                    requireNonNull(lookingUp(group, 2 * BINS + 2).scores().get(score));
            // The share of the way from the baseline to a perfect score.
            if ((alone - trivial) / (1 - trivial) >= (task == TaskKind.MULTICLASS ? 0.8 : 0.9)) {
                String message = input.name() + " alone gives "
                        + (task == TaskKind.MULTICLASS ? "accuracy" : Evaluation.title(score)) + " "
                        + Evaluation.format(alone)
                        + ", so it nearly determines " + data.target.column.name() + ". "
                        + caveats.getOrDefault(
                                input.column().toLowerCase(Locale.ROOT),
                                "If it is not known beforehand, leave it out.");
                leaks.add(new Evaluation.Leak(
                        input.column(),
                        message,
                        input.part() == ColumnPart.CATEGORY ? openValue(features.column(i), input) : ""));
            }
        }
        return leaks;
    }

    private int[] lookedUp() {
        return Arrays.copyOf(split.training(), Math.min(LOOKED_UP_ROWS, split.training().length));
    }

    /** A row's category; or which of the number's quantiles it is, or lies between. Group 0 has no value. */
    private IntUnaryOperator groups(IntToDoubleFunction feature, ModelInput input) {
        if (input.part() != ColumnPart.NUMBER) {
            return row -> Double.isNaN(feature.applyAsDouble(row)) ? 0 : 1 + (int) feature.applyAsDouble(row);
        }
        double[] sorted = Arrays.stream(lookedUp())
                .mapToDouble(feature)
                .filter(value -> !Double.isNaN(value))
                .sorted()
                .toArray();
        int bins = Math.min(BINS, sorted.length / 4);
        // Only a value that recurs gets a group to itself, which a held-out row can then fall into.
        double[] edges = IntStream.range(0, bins)
                .mapToDouble(i -> sorted[(int) ((long) sorted.length * i / bins)])
                .distinct()
                .toArray();
        boolean[] recurs = new boolean[edges.length];
        IntStream.range(1, sorted.length)
                .filter(i -> sorted[i] == sorted[i - 1])
                .map(i -> Arrays.binarySearch(edges, sorted[i]))
                .filter(at -> at >= 0)
                .forEach(at -> recurs[at] = true);
        return row -> {
            int at = Arrays.binarySearch(edges, feature.applyAsDouble(row));
            return Double.isNaN(feature.applyAsDouble(row))
                    ? 0
                    : at >= 0 ? 2 * at + (recurs[at] ? 1 : 2) : 2 * Math.max(1, -at - 1);
        };
    }

    /** The held-out rows' scores, for predicting what the training rows of the same group have on average. */
    private Metrics lookingUp(IntUnaryOperator group, int groups) {
        int width = task == TaskKind.MULTICLASS ? classes : 1;
        double[][] means = new double[groups + 1][width];
        long[] counts = new long[groups + 1];
        for (int row : groups == 1 ? split.training() : lookedUp()) {
            for (int each : new int[] {group.applyAsInt(row), groups}) {
                counts[each]++;
                means[each][width == 1 ? 0 : (int) data.target.get(row)] += width == 1 ? data.target.get(row) : 1;
            }
        }
        Arrays.setAll(
                means,
                each -> Arrays.stream(means[each])
                        .map(sum -> sum / counts[each])
                        .toArray());
        int[] rows = groups == 1
                ? split.heldOut()
                : Arrays.copyOf(split.heldOut(), Math.min(split.heldOut().length, LOOKED_UP_ROWS / 2));
        return metrics(
                rows,
                Arrays.stream(rows)
                        .map(group)
                        .mapToObj(each -> means[counts[each] == 0 ? groups : each])
                        .toArray(double[][]::new));
    }

    private String openValue(IntToDoubleFunction feature, ModelInput input) {
        Map<Double, List<Double>> labels = Arrays.stream(lookedUp())
                .filter(row -> !Double.isNaN(feature.applyAsDouble(row)))
                .boxed()
                .collect(Collectors.groupingBy(
                        feature::applyAsDouble,
                        TreeMap::new,
                        Collectors.mapping(data.target::get, Collectors.toList())));
        return labels.entrySet().stream()
                .filter(group -> unexplained(group.getValue()) > 0)
                .max(Comparator.comparingDouble(group -> unexplained(group.getValue())))
                .map(group -> input.categories().get(group.getKey().intValue()))
                .orElse("");
    }

    /** The squared error about the mean, or the rows that are not of the commonest class. */
    private double unexplained(List<Double> labels) {
        if (task == TaskKind.REGRESSION) {
            double mean =
                    labels.stream().mapToDouble(Double::doubleValue).average().orElse(0);
            return labels.stream()
                    .mapToDouble(label -> Math.pow(label - mean, 2))
                    .sum();
        }
        return (double) labels.size()
                - Collections.max(labels.stream()
                        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
                        .values());
    }
}
