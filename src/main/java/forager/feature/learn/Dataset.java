package forager.feature.learn;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.feature.pack.TaskKind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table's rows in memory, by column. The first column that it is sent is the target. */
final class Dataset implements RowSink {
    static final int MAX_CLASSES = 50;
    private static final int MIN_ROWS = 20;

    final FeatureValues target;
    final List<FeatureValues> features = new ArrayList<>();
    private final TrainRequest request;
    private final int expectedRows;
    private final Progress progress;
    private final List<Integer> sources = new ArrayList<>();
    private final List<TimeValues> times = new ArrayList<>();
    private long[] hashes;
    private int rows;
    private long withoutTarget;

    /** @param others sent after the columns, and only searched for times */
    Dataset(TrainRequest request, List<Column> columns, List<Column> others, int expectedRows, Progress progress) {
        this.request = request;
        this.expectedRows = expectedRows;
        this.progress = progress;
        this.hashes = new long[expectedRows];
        ColumnPart label = request.task() == TaskKind.REGRESSION ? ColumnPart.NUMBER : ColumnPart.CATEGORY;
        this.target = new FeatureValues(columns.get(0), label, expectedRows);
        for (int i = 1; i < columns.size(); i++) {
            for (ColumnPart part : ColumnPart.of(columns.get(i).kind())) {
                features.add(new FeatureValues(columns.get(i), part, expectedRows));
                sources.add(i);
            }
        }
        List<Column> all = Stream.concat(columns.stream(), others.stream()).toList();
        List<Column> mayBeTimes =
                all.stream().skip(1).filter(TimeValues::mayBeIn).toList();
        for (Column column : mayBeTimes) {
            times.add(new TimeValues(List.of(column), all));
            List<Column> parts = TimeNames.parts(column, mayBeTimes);
            if (!parts.isEmpty()) {
                times.add(new TimeValues(parts, all));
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
        for (TimeValues time : times) {
            time.set(rows, row);
        }
        if (rows == hashes.length) {
            hashes = Arrays.copyOf(hashes, rows + rows / 4 + 16);
        }
        hashes[rows++] = hash;
        if (rows % 10_000 == 0) {
            progress.advance((double) (rows + withoutTarget) / expectedRows);
        }
        return !target.isFreeText() && target.categories().size() <= MAX_CLASSES;
    }

    int rows() {
        return rows;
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
        if (target.isFreeText() || target.categories().size() > MAX_CLASSES) {
            throw new Failure(name + " has more than " + MAX_CLASSES
                    + " different values, or very long ones, so they are no classes."
                    + (target.column.kind().isNumber() ? " For a number, choose regression." : ""));
        }
        if (rows == 0) {
            String none = "There are no rows to learn from for " + request.describe() + ".";
            throw new Failure(withoutTarget == 0 ? none : "No row has a value of " + name + ".");
        }
        Function<String, BigDecimal> size = target.column.kind().isNumber() ? BigDecimal::new : text -> BigDecimal.ZERO;
        List<String> classes = new ArrayList<>(target.categories());
        classes.sort(Comparator.comparing(size).thenComparing(Function.identity()));
        if (IntStream.range(0, rows).allMatch(row -> target.get(row) == target.get(0))) {
            throw new Failure(name + " has only one " + (classes.isEmpty() ? "value" : "class, " + classes.get(0))
                    + ", so there is nothing to learn.");
        }
        if (request.task() == TaskKind.BINARY && classes.size() > 2) {
            throw new Failure(name + " has " + classes.size() + " classes (" + Quantities.some(classes)
                    + "), and a binary task takes two. Choose multiclass.");
        }
        if (rows < MIN_ROWS) {
            throw new Failure("There are only " + Quantities.count(rows, "row") + " with a value of " + name
                    + ", and a model needs " + MIN_ROWS + ".");
        }
        if (!classes.isEmpty()) {
            target.renumber(classes);
        }
        return classes;
    }

    /** In an order that does not depend on the one in which they came. */
    int[] sortedRows() {
        Comparator<Integer> order = Comparator.comparingLong(row -> hashes[row]);
        for (TimeValues tieBreaker : timeColumns()) {
            order = order.thenComparingLong(tieBreaker::get);
        }
        return IntStream.range(0, rows)
                .boxed()
                .sorted(order)
                .mapToInt(Integer::intValue)
                .toArray();
    }

    List<TimeValues> timeColumns() {
        return times.stream().filter(TimeValues::holdsTimes).toList();
    }

    boolean isTime(Column column) {
        return times.stream().anyMatch(each -> each.columns.contains(column) && each.holdsTimes());
    }

    boolean targetVaries(int[] numbers) {
        return Arrays.stream(numbers).anyMatch(row -> target.get(row) != target.get(numbers[0]));
    }

    double[] labels(int[] numbers) {
        return Arrays.stream(numbers).mapToDouble(target::get).toArray();
    }
}
