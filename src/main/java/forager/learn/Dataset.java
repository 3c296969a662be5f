package forager.learn;

import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.pack.TaskKind;
import forager.warehouse.Column;
import forager.warehouse.Row;
import forager.warehouse.RowSink;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A table's rows in memory, by column. The first column that it is sent is the target. */
final class Dataset implements RowSink {
    static final int MOST_CLASSES = 50;
    private static final int FEWEST_ROWS = 20;
    private static final double HELD_OUT = 0.25;

    /** Row numbers, each list in a seeded order. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a list would take five times the memory.
    record Split(int[] training, int[] heldOut) {}

    final Values target;
    final List<Values> features = new ArrayList<>();
    private final TrainRequest request;
    private final int expectedRows;
    private final Progress progress;
    private final List<Integer> sources = new ArrayList<>();
    private long[] hashes;
    private int rows;
    private long withoutTarget;

    Dataset(TrainRequest request, List<Column> columns, int expectedRows, Progress progress) {
        this.request = request;
        this.expectedRows = expectedRows;
        this.progress = progress;
        this.hashes = new long[expectedRows];
        this.target = new Values(
                columns.get(0), request.task() == TaskKind.REGRESSION ? Part.NUMBER : Part.CATEGORY, expectedRows);
        for (int i = 1; i < columns.size(); i++) {
            for (Part part : Part.of(columns.get(i).kind())) {
                features.add(new Values(columns.get(i), part, expectedRows));
                sources.add(i);
            }
        }
    }

    @Override
    public boolean accept(Row row) {
        Object label = row.get(0);
        if (label == null
                || "".equals(label)
                || (label instanceof Number number && !Double.isFinite(number.doubleValue()))) {
            withoutTarget++;
            return true;
        }
        long hash = target.set(rows, label);
        for (int i = 0; i < features.size(); i++) {
            hash = Long.rotateLeft(hash * 0x9E3779B97F4A7C15L, 29)
                    + features.get(i).set(rows, row.get(sources.get(i)));
        }
        if (rows == hashes.length) {
            hashes = Arrays.copyOf(hashes, rows + rows / 4 + 16);
        }
        hashes[rows++] = hash;
        if (rows % 10_000 == 0) {
            progress.advance((double) (rows + withoutTarget) / expectedRows);
        }
        return !target.isFreeText() && target.categories().size() <= MOST_CLASSES;
    }

    long withoutTarget() {
        return withoutTarget;
    }

    /**
     * Numbers the target's classes in their natural order, so that 1, true and yes are class 1 of two. There are none for a
     * regression. Fails unless the target suits the task.
     */
    List<String> numberClasses() {
        String name = target.column.name();
        if (target.isFreeText() || target.categories().size() > MOST_CLASSES) {
            throw new Failure(name + " has more than " + MOST_CLASSES
                    + " different values, or very long ones, so they are no classes."
                    + (target.column.kind().isNumber() ? " For a number, choose regression." : ""));
        }
        if (rows == 0) {
            throw new Failure(
                    withoutTarget == 0
                            ? "There are no rows to learn from for " + request.describe() + "."
                            : "No row has a value of " + name + ".");
        }
        List<String> classes = target.categories().stream()
                .sorted(Comparator.comparing((String text) ->
                                target.column.kind().isNumber() ? new BigDecimal(text) : BigDecimal.ZERO)
                        .thenComparing(Function.identity()))
                .toList();
        if (IntStream.range(0, rows).allMatch(row -> target.get(row) == target.get(0))) {
            throw new Failure(name + " has only one " + (classes.isEmpty() ? "value" : "class, " + classes.get(0))
                    + ", so there is nothing to learn.");
        }
        if (request.task() == TaskKind.BINARY && classes.size() > 2) {
            throw new Failure(name + " has " + classes.size() + " classes (" + Quantities.some(classes)
                    + "), and a binary task takes two. Choose multiclass.");
        }
        if (rows < FEWEST_ROWS) {
            throw new Failure("There are only " + Quantities.count(rows, "row") + " with a value of " + name
                    + ", and a model needs " + FEWEST_ROWS + ".");
        }
        if (!classes.isEmpty()) {
            target.renumber(classes);
        }
        return classes;
    }

    /** Each class is held out in the same share. The split depends on the rows and the seed, and not on the order in which the rows came. */
    Split split(int classes) {
        List<Integer> order = new ArrayList<>(IntStream.range(0, rows)
                .boxed()
                .sorted(Comparator.comparingLong(row -> hashes[row]))
                .toList());
        Collections.shuffle(order, new Random(request.seed()));
        IntUnaryOperator classOf = row -> classes == 0 ? 0 : (int) target.get(row);
        long[] wanted = new long[Math.max(1, classes)];
        order.forEach(row -> wanted[classOf.applyAsInt(row)]++);
        Arrays.setAll(wanted, each -> Math.round(wanted[each] * HELD_OUT));
        if (Arrays.stream(wanted).filter(count -> count > 0).count() < Math.min(2, classes)) {
            throw new Failure("Only one class of " + target.column.name()
                    + " has more than one row, so a model could not be judged.");
        }
        IntStream.Builder training = IntStream.builder();
        IntStream.Builder heldOut = IntStream.builder();
        order.forEach(row -> (wanted[classOf.applyAsInt(row)]-- > 0 ? heldOut : training).add(row));
        return new Split(
                shuffled(training.build().toArray()), shuffled(heldOut.build().toArray()));
    }

    /** Taking each class's first rows has left some classes at one end. */
    private int[] shuffled(int[] numbers) {
        Random random = new Random(request.seed());
        for (int i = numbers.length - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            int moved = numbers[other];
            numbers[other] = numbers[i];
            numbers[i] = moved;
        }
        return numbers;
    }

    /** The features' codes, a row each. */
    double[][] codes(int[] numbers) {
        double[][] codes = new double[numbers.length][features.size()];
        for (int i = 0; i < features.size(); i++) {
            Values feature = features.get(i);
            for (int row = 0; row < numbers.length; row++) {
                codes[row][i] = feature.get(numbers[row]);
            }
        }
        return codes;
    }

    double[] labels(int[] numbers) {
        return Arrays.stream(numbers).mapToDouble(target::get).toArray();
    }
}
