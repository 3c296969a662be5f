package forager.engine;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How large a table or a partition is. On a cluster no row is read for it.
 *
 * @param listed whether the bytes are those of the files as they are now, and not a statistic
 */
public record TableSize(
        Optional<Rows> rows, OptionalLong bytes, boolean listed, OptionalLong files, Optional<Instant> changed) {
    public static final TableSize UNKNOWN = new TableSize(
            Optional.empty(), OptionalLong.empty(), /* listed= */ false, OptionalLong.empty(), Optional.empty());

    /** Where a number of rows comes from. */
    public enum Basis {
        COUNTED,
        STATISTICS,
        /** The server doubts them, or they are of other files than the present ones. */
        OLD_STATISTICS,
        /** Forager's record of what it wrote. */
        WRITTEN
    }

    public record Rows(long count, Basis basis) {}
}
