package forager.feature.pipeline;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A pipeline of either version, with what its datasets and its trigger add.
 *
 * @param activities each after those that it depends on
 * @param parameters empty where there is no value yet
 * @param triggered the expressions by which a trigger sets parameters
 * @param secureParameters the names of those whose type, or whose value's type, is secure
 * @param secureValues every value in the files that is marked as secure
 * @param notes what the user should know before it runs
 */
public record Pipeline(
        String name,
        boolean versionTwo,
        List<Activity> activities,
        Map<String, Optional<String>> parameters,
        Map<String, String> triggered,
        Set<String> secureParameters,
        List<String> secureValues,
        Optional<LocalDateTime> start,
        Optional<LocalDateTime> end,
        boolean paused,
        List<String> notes) {
    /** Fails with everything in it that Forager cannot run. */
    public static Pipeline read(Path file) throws IOException {
        return new PipelineReader(PipelineDocuments.around(file)).read();
    }

    public boolean isSecure(String parameter) {
        return secureParameters.contains(parameter);
    }

    /** Whether a parameter has no value unless it is given one. */
    public boolean needsValue(String parameter) {
        return !triggered.containsKey(parameter)
                && requireNonNull(parameters.get(parameter)).isEmpty();
    }

    /** The environment variable that can give a secure parameter its value. */
    public static String variableFor(String parameter) {
        return "FORAGER_PARAM_" + parameter.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
    }

    /** The linked services that stand for a connection. */
    public List<String> clusters() {
        return activities.stream().map(Activity::cluster).distinct().toList();
    }

    /** The linked services that stand for a storage account. */
    public List<String> accounts() {
        Set<String> accounts = new LinkedHashSet<>();
        for (Activity activity : activities) {
            if (activity.inBlob()) {
                accounts.add(activity.storage());
            }
            activity.blobs().forEach(need -> accounts.add(need.storage()));
        }
        return List.copyOf(accounts);
    }

    public boolean isActiveIn(TimeWindow window) {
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
