package forager.feature.learn;

import static java.util.Objects.requireNonNull;

import forager.core.job.Progress;
import forager.feature.pack.TaskKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures a model on the held-out rows of one split. */
record ModelEvaluator(Dataset data, Split split, Features features, TaskKind task, int classes, Progress progress) {
    private static final int BATCH = 50_000;
    private static final int SHUFFLED_ROWS = 20_000;
    private static final int DRAWN_PAIRS = 3000;
    private static final int BINS = 256;
    private static final int MAX_GROUPED_ROWS = 200_000;

    Performance performance(Predictor model) {
        progress.step("Scoring the held-out rows", 0.15);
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
                groupMeans(row -> 0, 1).scores(),
                metrics.standardError(),
                metrics.confusion(),
                metrics.cuts(),
                metrics.pairs(DRAWN_PAIRS));
    }

    private Metrics metrics(int[] rows, double[][] outputs) {
        return new Metrics(task, classes, data.labels(rows), outputs);
    }

    List<Evaluation.Importance> importance(Predictor model) {
        progress.step("Weighing the features", 0.5);
        List<ModelInput> inputs = features.inputs();
        List<String> columns =
                inputs.stream().map(ModelInput::column).distinct().toList();
        // Fewer rows for many columns, so that the time does not grow with their square.
        int[] rows = first(split.heldOut(), Math.max(500, Math.min(SHUFFLED_ROWS, 400_000 / inputs.size())));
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
        progress.step("Trying each feature alone", 0.6);
        String score = task == TaskKind.MULTICLASS ? "accuracy" : Metrics.headline(task);
        double trivial = requireNonNull(baseline.get(score));
        List<Evaluation.Leak> leaks = new ArrayList<>();
        for (int i = 0; i < features.inputs().size(); i++) {
            ModelInput input = features.inputs().get(i);
            progress.part(input.name(), i, 1, features.inputs().size());
            Metrics byGroup = groupMeans(groups(features.column(i), input), 2 * BINS + 2);
            double alone = requireNonNull(byGroup.scores().get(score));
            // The share of the way from the baseline to a perfect score.
            if ((alone - trivial) / (1 - trivial) >= (task == TaskKind.MULTICLASS ? 0.8 : 0.9)) {
                String title = task == TaskKind.MULTICLASS ? "accuracy" : Evaluation.title(score);
                String advice = caveats.getOrDefault(
                        input.column().toLowerCase(Locale.ROOT), "If it is not known beforehand, leave it out.");
                String message = "%s alone gives %s %s, so it nearly determines %s. %s"
                        .formatted(input.name(), title, Evaluation.format(alone), data.target.column.name(), advice);
                String open = input.part() == ColumnPart.CATEGORY ? openValue(features.column(i), input) : "";
                leaks.add(new Evaluation.Leak(input.column(), message, open));
            }
        }
        return leaks;
    }

    private static int[] first(int[] rows, int limit) {
        return Arrays.copyOf(rows, Math.min(rows.length, limit));
    }

    /** A row's category; or which of the number's quantiles it is, or lies between. Group 0 has no value. */
    private IntUnaryOperator groups(IntToDoubleFunction feature, ModelInput input) {
        if (input.part() != ColumnPart.NUMBER) {
            return row -> Double.isNaN(feature.applyAsDouble(row)) ? 0 : 1 + (int) feature.applyAsDouble(row);
        }
        double[] sorted = Arrays.stream(first(split.training(), MAX_GROUPED_ROWS))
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
        for (int i = 1; i < sorted.length; i++) {
            int at = sorted[i] == sorted[i - 1] ? Arrays.binarySearch(edges, sorted[i]) : -1;
            if (at >= 0) {
                recurs[at] = true;
            }
        }
        return row -> {
            int at = Arrays.binarySearch(edges, feature.applyAsDouble(row));
            return Double.isNaN(feature.applyAsDouble(row))
                    ? 0
                    : at >= 0 ? 2 * at + (recurs[at] ? 1 : 2) : 2 * Math.max(1, -at - 1);
        };
    }

    /** The held-out rows' scores, for predicting what the training rows of the same group have on average. */
    private Metrics groupMeans(IntUnaryOperator group, int groups) {
        int width = task == TaskKind.MULTICLASS ? classes : 1;
        double[][] means = new double[groups + 1][width];
        long[] counts = new long[groups + 1];
        for (int row : groups == 1 ? split.training() : first(split.training(), MAX_GROUPED_ROWS)) {
            for (int each : new int[] {group.applyAsInt(row), groups}) {
                counts[each]++;
                means[each][width == 1 ? 0 : (int) data.target.get(row)] += width == 1 ? data.target.get(row) : 1;
            }
        }
        for (int each = 0; each <= groups; each++) {
            for (int i = 0; i < width; i++) {
                means[each][i] /= counts[each];
            }
        }
        int[] rows = groups == 1 ? split.heldOut() : first(split.heldOut(), MAX_GROUPED_ROWS / 2);
        // A group with no training rows gets the mean of all, which is the last.
        Stream<double[]> outputs =
                Arrays.stream(rows).map(group).mapToObj(each -> means[counts[each] == 0 ? groups : each]);
        return metrics(rows, outputs.toArray(double[][]::new));
    }

    private String openValue(IntToDoubleFunction feature, ModelInput input) {
        Map<Integer, DoubleStream.Builder> labels = new TreeMap<>();
        for (int row : first(split.training(), MAX_GROUPED_ROWS)) {
            double code = feature.applyAsDouble(row);
            if (!Double.isNaN(code)) {
                labels.computeIfAbsent((int) code, unused -> DoubleStream.builder())
                        .add(data.target.get(row));
            }
        }
        String open = "";
        double max = 0;
        for (Map.Entry<Integer, DoubleStream.Builder> category : labels.entrySet()) {
            double unexplained = unexplained(category.getValue().build().toArray());
            if (unexplained > max) {
                max = unexplained;
                open = input.categories().get(category.getKey());
            }
        }
        return open;
    }

    /** The squared error about the mean, or the rows that are not of the commonest class. */
    private double unexplained(double[] labels) {
        if (task == TaskKind.REGRESSION) {
            return Metrics.sumOfSquares(labels);
        }
        int[] counts = new int[classes];
        Arrays.stream(labels).forEach(label -> counts[(int) label]++);
        return labels.length - Arrays.stream(counts).max().orElse(0);
    }
}
