package forager.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A pipeline of either version, with what its datasets and its trigger add.
 *
 * @param activities each after those that it depends on
 * @param parameters empty where there is no value yet
 * @param triggered the expressions by which a trigger sets parameters
 * @param notes what the user should know before it runs
 */
public record Pipeline(
        String name,
        boolean versionTwo,
        List<Activity> activities,
        Map<String, Optional<String>> parameters,
        Map<String, String> triggered,
        Optional<LocalDateTime> start,
        Optional<LocalDateTime> end,
        boolean paused,
        List<String> notes) {
    /** Fails with everything in it that Forager cannot run. */
    public static Pipeline read(Path file) throws IOException {
        return new PipelineReader(Documents.around(file)).read();
    }

    /** The linked services that stand for a connection. */
    public List<String> clusters() {
        return activities.stream().map(Activity::cluster).distinct().toList();
    }

    /** The linked services that stand for a storage account. */
    public List<String> accounts() {
        return activities.stream()
                .flatMap(activity -> Stream.concat(
                        Stream.of(activity).filter(Activity::inBlob).map(Activity::storage),
                        activity.blobs().map(Activity.Blobs::storage)))
                .distinct()
                .toList();
    }

    public boolean isActiveIn(Window window) {
        return start.filter(window.start()::isBefore).isEmpty()
                && end.filter(time -> !window.start().isBefore(time)).isEmpty();
    }

    public boolean isScheduled() {
        return activities.stream().allMatch(activity -> activity.schedule().isPresent());
    }

    Activity activity(String wanted) {
        return activities.stream()
                .filter(activity -> activity.name().equalsIgnoreCase(wanted))
                .findFirst()
                .orElseThrow();
    }
}
