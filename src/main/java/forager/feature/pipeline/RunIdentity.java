package forager.feature.pipeline;

import static java.util.stream.Collectors.joining;

import forager.core.home.Digests;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;

/**
 * Identifies a run's slices: the pipeline, the warehouse and the parameters. Two runs with the same identity share their states, so what goes into it may change only with
 * its version, and then the earlier version's states must still be found.
 *
 * @param pipeline its name in lower case
 * @param warehouse the server and the database
 * @param parameters those that are the same for every slice and are not secure, by their names in lower case
 */
record RunIdentity(String pipeline, String warehouse, SortedMap<String, String> parameters) {
    private static final int VERSION = 2;

    /** The same for all parameters, since their runs take turns. It is also 0.1.0's. */
    String lock() {
        return "pipeline-" + key(pipeline, warehouse);
    }

    /** Holds a folder for each set of parameters. */
    String pipelineFolder() {
        return "v" + VERSION + "-" + key(pipeline, warehouse);
    }

    String parametersFolder() {
        StringBuilder text = new StringBuilder();
        parameters.forEach((name, value) -> text.append(name.length() + ":" + name + value.length() + ":" + value));
        return key(text.toString());
    }

    /**
     * Version 1, which 0.1.0 wrote.
     *
     * @param allParameters the secure ones too, in the order of their names
     */
    String versionOneFolder(Map<String, String> allParameters) {
        return key(
                lock(),
                allParameters.entrySet().stream()
                        .map(parameter -> parameter.getKey() + "=" + parameter.getValue())
                        .collect(joining("\0")));
    }

    static String key(Activity activity) {
        return key(activity.name().toLowerCase(Locale.ROOT));
    }

    private static String key(String... parts) {
        return Digests.of(String.join("\0", parts)).substring(0, 20);
    }
}
