package forager.feature.learn;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Row numbers, each list in a seeded order. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and a list would take five times the memory.
record Split(int[] training, int[] heldOut) {
    static Split of(int[] rows, IntPredicate isHeldOut) {
        return new Split(
                Arrays.stream(rows).filter(isHeldOut.negate()).toArray(),
                Arrays.stream(rows).filter(isHeldOut).toArray());
    }
}
