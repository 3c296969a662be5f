package forager.feature.pipeline;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One HDInsightHive activity. Its texts may be expressions.
 *
 * @param cluster the linked service that runs it
 * @param script inline, or with {@code inBlob}, its path with the container first
 * @param storage the linked service that holds the script
 * @param variables by their names with the prefix, such as {@code hiveconf:Input}
 */
public record Activity(
        String name,
        String cluster,
        String script,
        boolean inBlob,
        String storage,
        Map<String, String> variables,
        Optional<Schedule> schedule,
        Policy policy,
        List<Need> needs) {
    /** Stands for a linked service that a pipeline does not name. */
    static final String UNNAMED_STORAGE = "Storage";

    /**
     * A slice gets {@code rounds} rounds of attempts.
     *
     * @param timeout for one attempt; zero for none
     * @param delay how long after its time a slice is due
     */
    record Policy(
            int retries,
            Duration pause,
            int rounds,
            Duration roundPause,
            Duration timeout,
            Duration delay,
            boolean newestFirst) {}

    /** What a slice waits for. */
    sealed interface Need {}

    /**
     * Another activity's slices in a stretch of time.
     *
     * @param evenFailed whether it is enough that they have ended
     */
    record Upstream(String activity, Stretch stretch, boolean evenFailed) implements Need {}

    /**
     * Files in Blob Storage.
     *
     * @param path an expression for the container and the blob or folder, or for a cluster's address
     * @param schedule the dataset's own, each of whose windows in the stretch must be there
     */
    record Blobs(
            String dataset, String storage, String path, Optional<Schedule> schedule, Stretch stretch, long leastBytes)
            implements Need {}

    /** Two expressions for times. */
    record Stretch(String from, String to) {
        static final Stretch OWN = new Stretch("SliceStart", "SliceEnd");

        TimeWindow in(Expression.Scope scope) {
            return new TimeWindow(scope.time(from), scope.time(to));
        }
    }

    LocalDateTime due(TimeWindow window) {
        return (schedule.filter(Schedule::early).isPresent() ? window.start() : window.end()).plus(policy.delay());
    }

    Stream<Upstream> upstream() {
        return needs.stream().filter(Upstream.class::isInstance).map(Upstream.class::cast);
    }

    Stream<Blobs> blobs() {
        return needs.stream().filter(Blobs.class::isInstance).map(Blobs.class::cast);
    }
}
