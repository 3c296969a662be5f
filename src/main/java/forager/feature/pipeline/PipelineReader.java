package forager.feature.pipeline;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.MissingNode;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

final class PipelineReader {
    private static final int MAX_ACTIVITIES = 200;
    /** Version 2's, for both kinds of retry. */
    private static final int DEFAULT_PAUSE_SECONDS = 30;

    private final PipelineDocuments documents;
    private final List<DocumentNode> activities;
    private final Optional<DocumentNode> trigger;
    private final boolean versionTwo;
    private final Problems problems = new Problems();
    private final Set<String> notes = new LinkedHashSet<>();

    PipelineReader(PipelineDocuments documents) {
        this.documents = documents;
        this.activities = documents.pipeline().get("activities").items().stream()
                .map(json -> json.named(json.get("name").text()))
                .toList();
        this.trigger = documents.trigger();
        this.versionTwo = trigger.isPresent()
                || documents.pipeline().get("parameters").isPresent()
                || activities.stream()
                        .anyMatch(json -> json.get("linkedServiceName").node().isObject()
                                || json.get("dependsOn").isPresent());
    }

    Pipeline read() {
        if (activities.isEmpty() || activities.size() > MAX_ACTIVITIES) {
            throw new Failure("A pipeline has from 1 to " + MAX_ACTIVITIES + " activities, and this has "
                    + activities.size() + ".");
        }
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<Activity> read = new ArrayList<>();
        for (DocumentNode each : activities) {
            if (!names.add(each.path())) {
                problems.add("Two activities are named " + each.path() + ".");
            }
            try {
                read.add(activity(each));
            } catch (Failure e) {
                problems.add(each.path(), e);
            }
        }
        if (versionTwo && trigger.isEmpty()) {
            documents
                    .unreadable()
                    .forEach(other ->
                            notes.add("If this is the pipeline's trigger, it is not used: " + other.getMessage()));
        }
        problems.raise();

        DocumentNode json = documents.pipeline();
        Map<String, Optional<String>> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

        Map<String, String> triggered = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Set<String> secure = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        json.get("parameters").fields().forEach((name, declared) -> {
            DocumentNode value = declared.get("defaultValue");
            boolean structured =
                    value.node().isContainerNode() && !value.get("value").isPresent();
            parameters.put(name, value.map(given -> structured ? given.node().toString() : given.text()));
            if (declared.isSecure() || value.isSecure()) {
                secure.add(name);
            }
        });
        trigger.map(found -> found.get("pipeline").get("parameters"))
                .or(() -> documents.otherTriggersParameters().map(found -> {
                    notes.add(
                            "The pipeline's trigger has no windows, so Forager takes its parameters but not its times. Its scheduled time is a slice's end.");
                    return found;
                }))
                .ifPresent(found -> found.fields().forEach((name, value) -> {
                    triggered.put(name, value.text());
                    if (value.isSecure() && parameters.containsKey(name)) {
                        secure.add(name);
                    }
                }));
        if (versionTwo && trigger.isEmpty()) {
            // Such parameters are what a tumbling window trigger is usually made to set.
            for (String name : parameters.keySet()) {
                Matcher edge = Pattern.compile("(?i)(?:window|slice)_?(start|end)_?(?:time)?")
                        .matcher(name);
                if (edge.matches()) {
                    triggered.putIfAbsent(name, "@trigger().outputs.window" + edge.group(1) + "Time");
                }
            }
        }
        return new Pipeline(
                documents.name(),
                versionTwo,
                ordered(read),
                parameters,
                triggered,
                secure,
                json.get("activities").secureValues(),
                json.get("start").or(triggered("startTime")).map(DocumentNode::time),
                json.get("end").or(triggered("endTime")).map(DocumentNode::time),
                json.get("isPaused").is("true"),
                List.copyOf(notes));
    }

    private DocumentNode triggered(String property) {
        return trigger.map(found -> found.get("typeProperties"))
                .orElse(new DocumentNode(MissingNode.getInstance(), ""))
                .get(property);
    }

    private Activity activity(DocumentNode json) {
        if (!json.get("type").is("HDInsightHive")) {
            throw new Failure("It is a " + json.get("type").text() + " activity. Forager runs only HDInsightHive.");
        }
        if (json.get("state").is("Inactive")) {
            throw new Failure("It is deactivated. Take it out, or activate it.");
        }
        DocumentNode details = json.get("typeProperties");
        if (details.get("script").isPresent() == details.get("scriptPath").isPresent()) {
            throw new Failure("It needs either script or scriptPath.");
        }
        Map<String, String> variables = variables(details);
        String storage = details.get("scriptLinkedService").text(Activity.UNNAMED_STORAGE);
        List<Activity.Need> needs = new ArrayList<>();
        json.get("dependsOn").items().forEach(dependency -> needs.add(dependency(dependency)));
        json.get("inputs").items().forEach(input -> needs.addAll(input(json, input, variables, storage)));
        triggered("dependsOn").items().forEach(dependency -> needs.addAll(selfDependency(dependency)));
        return new Activity(
                json.path(),
                json.get("linkedServiceName").text("Cluster"),
                details.get("script").or(details.get("scriptPath")).text(),
                details.get("scriptPath").isPresent(),
                storage,
                variables,
                schedule(json),
                policy(json.get("policy").or(details.get("policy"))),
                needs);
    }

    private static Map<String, String> variables(DocumentNode details) {
        Map<String, String> variables = new LinkedHashMap<>();
        details.get("defines").fields().forEach((name, value) -> variables.put("hiveconf:" + name, value.text()));
        details.get("variables").fields().forEach((name, value) -> variables.put("hivevar:" + name, value.text()));
        String arguments = details.get("arguments").items().stream()
                .map(argument -> argument.text() + "\0")
                .collect(joining());
        Matcher pair = Pattern.compile("--?(hiveconf|hivevar)[\\x00 ]([\\w.]+)=([^\\x00]*)\\x00")
                .matcher(arguments);
        for (int at = 0; at < arguments.length(); at = pair.end()) {
            if (!pair.region(at, arguments.length()).lookingAt()) {
                throw new Failure("Forager cannot pass the argument "
                        + arguments.substring(at, arguments.indexOf('\0', at)).replaceFirst("(?s)=.*", "=…")
                        + ". It takes only --hiveconf and --hivevar.");
            }
            variables.put(pair.group(1) + ":" + pair.group(2), pair.group(3));
        }
        return variables;
    }

    private Optional<Schedule> schedule(DocumentNode json) {
        return trigger.map(found -> Schedule.ofTrigger(found.get("typeProperties")))
                // The output's availability is what counts in Data Factory, and a scheduler must agree with it.
                .or(() -> json.get("outputs").items().stream()
                        .flatMap(output -> documents.dataset(datasetName(output)).stream())
                        .flatMap(dataset -> dataset.get("availability").map(Schedule::of).stream())
                        .findFirst())
                .map(found -> agreed(json, found))
                .or(() -> scheduler(json));
    }

    private static Optional<Schedule> scheduler(DocumentNode json) {
        return json.get("scheduler")
                .or(json.get("typeProperties").get("scheduler"))
                .map(Schedule::of);
    }

    private static Schedule agreed(DocumentNode json, Schedule found) {
        Schedule own = scheduler(json).orElse(found);
        if (own.unit() != found.unit() || own.interval() != found.interval()) {
            throw new Failure("Its scheduler runs " + own + ", but its output is made " + found + ". Make them agree.");
        }
        return found;
    }

    private Activity.Policy policy(DocumentNode json) {
        DocumentNode again = triggered("retryPolicy");
        return new Activity.Policy(
                json.get("retry").number(0, 100, 0),
                Duration.ofSeconds(
                        json.get("retryIntervalInSeconds").number(0, 86_400, versionTwo ? DEFAULT_PAUSE_SECONDS : 0)),
                Math.max(
                        json.get("longRetry").number(0, 10, 1),
                        1 + again.get("count").number(0, 100, 0)),
                again.isPresent()
                        ? Duration.ofSeconds(again.get("intervalInSeconds").number(0, 86_400, DEFAULT_PAUSE_SECONDS))
                        : json.get("longRetryInterval").span(),
                json.get("timeout").span(),
                json.get("delay").or(triggered("delay")).span(),
                json.get("executionPriorityOrder").is("NewestFirst"));
    }

    private Activity.Need dependency(DocumentNode json) {
        String name = json.get("activity").text();
        DocumentNode other = activities.stream()
                .filter(each -> each.path().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new Failure("It depends on " + name + ", and there is no such activity."));
        Set<String> conditions = json.get("dependencyConditions").items().stream()
                .map(each -> each.text().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        boolean evenFailed = conditions.contains("completed") || conditions.containsAll(Set.of("succeeded", "failed"));
        if (conditions.contains("skipped")
                || (!evenFailed && !Set.of("succeeded").containsAll(conditions))) {
            throw new Failure("It depends on " + name + " with the conditions "
                    + json.get("dependencyConditions").node() + ". Forager follows only Succeeded and Completed.");
        }
        return new Activity.Upstream(other.path(), Activity.Stretch.OWN, evenFailed);
    }

    private List<Activity.Need> selfDependency(DocumentNode json) {
        Duration offset = json.get("offset").span();
        if (!json.get("type").is("SelfDependencyTumblingWindowTriggerReference") || !offset.isNegative()) {
            throw new Failure(
                    "Its trigger depends on another trigger. Forager follows only a trigger's dependency on its own earlier windows.");
        }
        String shifted = "Time.AddMinutes(%s, %d)";
        Activity.Stretch earlier = new Activity.Stretch(
                shifted.formatted("SliceStart", offset.toMinutes()),
                json.get("size")
                        .map(size -> shifted.formatted(
                                "SliceStart", offset.plus(size.span()).toMinutes()))
                        .orElse(shifted.formatted("SliceEnd", offset.toMinutes())));
        return activities.stream()
                .<Activity.Need>map(each -> new Activity.Upstream(each.path(), earlier, false))
                .toList();
    }

    private static String datasetName(DocumentNode reference) {
        return reference.get("name").or(reference).text();
    }

    private List<Activity.Need> input(
            DocumentNode activity, DocumentNode input, Map<String, String> variables, String storage) {
        String name = datasetName(input);
        Activity.Stretch stretch = new Activity.Stretch(
                input.get("startTime").text(Activity.Stretch.OWN.from()),
                input.get("endTime").text(Activity.Stretch.OWN.to()));
        List<Activity.Need> makers = activities.stream()
                .filter(other -> other.get("outputs").items().stream()
                        .anyMatch(output -> datasetName(output).equalsIgnoreCase(name)))
                .<Activity.Need>map(other -> new Activity.Upstream(other.path(), stretch, false))
                .toList();
        if (!makers.isEmpty()) {
            return makers;
        }
        Optional<DocumentNode> dataset = documents.dataset(name);
        if (dataset.isPresent()
                && dataset.get().get("typeProperties").get("folderPath").isPresent()
                && dataset.get().get("type").is("AzureBlob")) {
            return List.of(blobs(name, dataset.get(), stretch));
        }
        if (dataset.isEmpty() && !documents.unreadable().isEmpty()) {
            throw new Failure("Its input " + name + " is not defined, and a file that may define it is broken. "
                    + documents.unreadable().get(0).getMessage());
        }
        // Published samples come without their datasets, and name the input's folder in a define.
        List<Activity.Need> defined = variables.entrySet().stream()
                .filter(variable -> dataset.isEmpty()
                        && variable.getKey().matches("(?i)hiveconf:input\\w*")
                        && variable.getValue().matches("(?s).*(wasb|abfs)s?://.*"))
                .<Activity.Need>map(variable -> new Activity.Blobs(
                        name, storage, variable.getValue(), Optional.empty(), Activity.Stretch.OWN, 0))
                .toList();
        if (defined.isEmpty()) {
            notes.add(activity.path() + " does not wait for its input " + name
                    + (dataset.isPresent()
                            ? ": Forager checks only AzureBlob datasets."
                            : ", whose dataset is in no JSON file beside the pipeline."));
        }
        return defined;
    }

    private static Activity.Blobs blobs(String name, DocumentNode dataset, Activity.Stretch stretch) {
        DocumentNode details = dataset.get("typeProperties");
        String path = details.get("folderPath").text()
                + details.get("fileName").map(file -> "/" + file.text()).orElse("");
        List<DocumentNode> parts = details.get("partitionedBy").items();
        if (!parts.isEmpty()) {
            path = path.replace('\\', '/');
            for (int i = 0; i < parts.size(); i++) {
                path = path.replace(
                        "{" + parts.get(i).get("name").text() + "}",
                        "{" + i + ":" + parts.get(i).get("value").get("format").text() + "}");
            }
            path = "$$Text.Format('" + path.replace("'", "\\'") + "'"
                    + parts.stream()
                            .map(part -> ", " + part.get("value").get("date").text())
                            .collect(joining()) + ")";
        }
        DocumentNode size = dataset.get("policy").get("validation").get("minimumSizeMB");
        long minBytes = (long) (size.node().asDouble(0) * 1024 * 1024);
        Optional<Schedule> schedule = dataset.get("availability").map(Schedule::of);
        return new Activity.Blobs(name, dataset.get("linkedServiceName").text(), path, schedule, stretch, minBytes);
    }

    /** Sorts by dependency. Dependencies on other time windows do not affect the order. */
    private static List<Activity> ordered(List<Activity> activities) {
        Map<String, Activity> placed = new LinkedHashMap<>();
        while (placed.size() < activities.size()) {
            List<Activity> left = activities.stream()
                    .filter(activity -> !placed.containsKey(activity.name()))
                    .toList();
            Activity next = left.stream()
                    .filter(activity -> activity.upstream()
                            .allMatch(need -> placed.containsKey(need.activity())
                                    || !need.stretch().equals(Activity.Stretch.OWN)))
                    .findFirst()
                    .orElseThrow(() -> new Failure(
                            "Forager cannot run this pipeline. Its activities wait for each other in a cycle: "
                                    + Quantities.some(
                                            left.stream().map(Activity::name).toList()) + "."));
            placed.put(next.name(), next);
        }
        return List.copyOf(placed.values());
    }
}
