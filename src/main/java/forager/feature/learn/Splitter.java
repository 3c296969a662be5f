package forager.feature.learn;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * Divides the rows into those to learn from and those to evaluate on, and never separates a row from its copies. A split depends on the
 * rows and the seed, and not on the order in which the rows came.
 */
final class Splitter {
    static final double HELD_OUT = 0.25;

    private final Dataset data;
    private final long seed;
    private final RepeatedRows repeats;
    private final int[] order;
    /** By original row. */
    private final boolean[] heldOut;

    /** @param classes their number; 0 for a regression */
    Splitter(Dataset data, int classes, long seed) {
        this.data = data;
        this.seed = seed;
        int[] sorted = data.sortedRows();
        this.repeats = new RepeatedRows(data, sorted);
        this.order = shuffled(sorted);
        this.heldOut = holdOutOfEachClass(classes);
    }

    private boolean[] holdOutOfEachClass(int classes) {
        IntUnaryOperator classOf = row -> classes == 0 ? 0 : (int) data.target.get(row);
        long[] wanted = new long[Math.max(1, classes)];
        Arrays.stream(order).forEach(row -> wanted[classOf.applyAsInt(repeats.originalOf(row))]++);
        long[] all = wanted.clone();
        Arrays.setAll(wanted, each -> Math.round(all[each] * HELD_OUT));
        int[] sizes = repeats.countIn(order);
        boolean[] chosen = new boolean[order.length];
        for (int row : order) {
            int itsClass = classOf.applyAsInt(row);
            // A row and its copies are taken if that comes nearer to the share, and their class keeps a training row.
            if (sizes[row] > 0 && sizes[row] <= 2 * wanted[itsClass] && sizes[row] < all[itsClass]) {
                chosen[row] = true;
                wanted[itsClass] -= sizes[row];
            }
        }
        return chosen;
    }

    /** A seeded quarter of each class is held out. */
    Split atRandom() {
        Split split = Split.of(order, row -> heldOut[repeats.originalOf(row)]);
        // Taking each class's first rows has left some classes at one end.
        return new Split(shuffled(split.training()), shuffled(split.heldOut()));
    }

    /** The rows from a time on are held out. Rows without a time are in neither part. */
    Split at(TimeValues times, long from) {
        int[] timed = Arrays.stream(order).filter(times::has).toArray();
        Split split = Split.of(timed, row -> times.get(row) >= from);
        int[] earlier = repeats.countIn(split.training());
        int[] later = repeats.countIn(split.heldOut());
        // Copies on both sides of that time are kept on the side that the random split gives them.
        IntPredicate learnt = original -> later[original] == 0 || !heldOut[original];
        IntPredicate evaluated = original -> earlier[original] == 0 || heldOut[original];
        return new Split(keep(split.training(), learnt), keep(split.heldOut(), evaluated));
    }

    private int[] keep(int[] rows, IntPredicate byOriginal) {
        IntPredicate kept = row -> byOriginal.test(repeats.originalOf(row));
        return shuffled(Arrays.stream(rows).filter(kept).toArray());
    }

    /** Holds out a tenth of the training rows, to say when a learner should stop. */
    Split forStopping(int[] training) {
        int[] sizes = repeats.countIn(training);
        boolean[] chosen = new boolean[order.length];
        int wanted = training.length / 10;
        for (int row : training) {
            int original = repeats.originalOf(row);
            if (!chosen[original] && sizes[original] <= wanted) {
                chosen[original] = true;
                wanted -= sizes[original];
            }
        }
        return Split.of(training, row -> chosen[repeats.originalOf(row)]);
    }

    List<String> notes() {
        return repeats.notes();
    }

    private int[] shuffled(int[] numbers) {
        return shuffled(numbers, seed);
    }

    static int[] shuffled(int[] numbers, long seed) {
        Random random = new Random(seed);
        for (int i = numbers.length - 1; i > 0; i--) {
            int other = random.nextInt(i + 1);
            int moved = numbers[other];
            numbers[other] = numbers[i];
            numbers[i] = moved;
        }
        return numbers;
    }
}
