package forager.core.sql;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * A stage or an operator of a query's plan.
 *
 * @param name in the engine's own words
 * @param rows how many the engine expects it to give
 */
public record PlanStep(String name, String detail, OptionalLong rows, Optional<Scan> scan, List<PlanStep> children) {
    /** @param partitions the most that the statement reads of this table, or {@link #UNFILTERED} */
    public record Scan(TableName table, int partitions) {
        public static final int UNFILTERED = Integer.MAX_VALUE;
    }

    public static PlanStep group(String name, String detail, List<PlanStep> children) {
        return new PlanStep(name, detail, OptionalLong.empty(), Optional.empty(), children);
    }

    /** Itself, and every step below it. */
    public Stream<PlanStep> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(PlanStep::all));
    }
}
