package forager.feature.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.SecretValues;
import forager.core.sql.Redaction;
import forager.core.sql.Script;
import forager.core.sql.ScriptRun;
import forager.core.sql.SqlDialect;
import forager.core.sql.Variables;
import forager.store.Blob;
import forager.store.BlobPath;
import forager.store.Storage;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A pipeline with the user's values: its slices, and what each of them runs. It touches no warehouse. */
public final class PipelinePlan {
    private static final Pattern PLACEHOLDER = Pattern.compile("(?:wasb|abfs)s?://[^/]*(<[^>]*>)");

    private final Pipeline pipeline;
    private final ParameterValues parameters;
    private final Optional<Schedule> every;
    private final LinkedServices services;
    private final Map<List<String>, String> fetched = new ConcurrentHashMap<>();

    /** @param every for activities that have no schedule */
    public PipelinePlan(
            Pipeline pipeline, Map<String, String> parameters, Optional<Schedule> every, LinkedServices services) {
        this.pipeline = pipeline;
        this.every = every;
        this.services = services;
        this.parameters = new ParameterValues(pipeline, parameters);
        if (every.isPresent() && pipeline.isScheduled()) {
            throw new BadRequest("The pipeline has a schedule of its own, so it takes no other.");
        }
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    LinkedServices services() {
        return services;
    }

    RunIdentity identity(String cluster) {
        SortedMap<String, String> values = new TreeMap<>(parameters.constant());
        values.keySet().removeIf(pipeline::isSecure);
        return new RunIdentity(
                pipeline.name().toLowerCase(Locale.ROOT),
                services.cluster(cluster).address(),
                values);
    }

    /** Where 0.1.0 kept the states of a run with these values. */
    String versionOneFolder(String cluster) {
        return identity(cluster).versionOneFolder(parameters.constant());
    }

    /** The secure values, and what a slice's expressions make of them. */
    SecretValues secretsOf(Slice slice) {
        SecretValues secrets = new SecretValues();
        try {
            resolved(slice, secrets);
        } catch (Failure unresolved) {
            // Those that were met on the way are all that can be known.
        }
        return secrets;
    }

    Optional<Schedule> schedule(Activity activity) {
        return activity.schedule().or(() -> every);
    }

    public boolean isScheduled() {
        return every.isPresent() || pipeline.isScheduled();
    }

    /** Those that start in the range, in the order in which they run. An activity with no schedule has one: the range. */
    public List<Slice> slices(TimeWindow range) {
        return slices(range, Schedule::startingIn);
    }

    private List<Slice> slices(TimeWindow range, BiFunction<Schedule, TimeWindow, List<TimeWindow>> windows) {
        if (!range.start().isBefore(range.end())) {
            throw new BadRequest("The range's end must come after its start. The end itself is left out.");
        }
        Schedule.requireFew(pipeline.activities().stream()
                .mapToLong(activity -> schedule(activity)
                        .map(each -> each.countStartingIn(range))
                        .orElse(1L))
                .sum());
        Comparator<LocalDateTime> time = pipeline.activities().stream()
                        .allMatch(activity -> activity.policy().newestFirst())
                ? Comparator.reverseOrder()
                : Comparator.naturalOrder();
        return pipeline.activities().stream()
                .flatMap(activity ->
                        schedule(activity).map(each -> windows.apply(each, range)).orElse(List.of(range)).stream()
                                .map(window -> new Slice(activity, window)))
                .sorted(Comparator.comparing(slice -> slice.window().end(), time))
                .toList();
    }

    public List<Slice> requireSlices(TimeWindow range) {
        List<Slice> slices = slices(range);
        if (slices.isEmpty()) {
            Schedule schedule = schedule(pipeline.activities().get(0)).orElseThrow();
            throw new Failure(
                    "No slice starts in that range. They come " + schedule + ", and the range lies in the one from "
                            + schedule.overlapping(range).get(0) + ".");
        }
        return slices;
    }

    /** For a calendar. Each day counts against the limit by itself. */
    public List<Slice> shown(TimeWindow month) {
        return Stream.iterate(month.start(), day -> day.isBefore(month.end()), day -> day.plusDays(1))
                .flatMap(day -> slices(new TimeWindow(day, day.plusDays(1))).stream())
                .toList();
    }

    /** Those that end after a time and whose own time has come, up to the pipeline's end. */
    public List<Slice> due(LocalDateTime from, LocalDateTime now) {
        if (!isScheduled() || pipeline.paused()) {
            throw new BadRequest(
                    pipeline.paused()
                            ? "The pipeline is paused, so only a range of it can be run."
                            : "The pipeline has no schedule. Say how long its slices are, or give the range's end.");
        }
        LocalDateTime start = pipeline.start().filter(from::isBefore).orElse(from);
        LocalDateTime end = pipeline.end().filter(now::isAfter).orElse(now);
        return start.isBefore(end)
                ? slices(new TimeWindow(start, end), Schedule::overlapping).stream()
                        .filter(slice -> !slice.activity().due(slice.window()).isAfter(now))
                        .toList()
                : List.of();
    }

    /** The script's own text or its path, under an empty name, and its variables. */
    private Map<String, String> resolved(Slice slice, SecretValues secrets) {
        Expression.Scope scope = parameters.scope(slice.window(), secrets);
        Map<String, String> values =
                new HashMap<>(Map.of("", scope.text(slice.activity().script())));
        slice.activity().variables().forEach((name, property) -> {
            String value = scope.text(property);
            Matcher placeholder = PLACEHOLDER.matcher(value);
            if (placeholder.lookingAt()) {
                throw new Failure(
                        name + " still has the sample's " + placeholder.group(1) + " in it. Put your own there.");
            }
            values.put(name, value);
        });
        return values;
    }

    public ScriptRun script(Slice slice, Progress progress) {
        Activity activity = slice.activity();
        Map<String, String> values = resolved(slice, progress.secrets());
        String script = requireNonNull(values.remove(""));
        String text = activity.inBlob()
                ? fetched.computeIfAbsent(
                        List.of(activity.storage(), script), key -> fetch(activity.storage(), script, progress))
                : script.replaceAll("\r\n?", "\n");
        UnaryOperator<String> advice = name -> name.startsWith("hiveconf:")
                ? " Add it to the activity's defines."
                : " A define is read as ${hiveconf:NAME}.";
        ScriptRun prepared = ScriptRun.prepare(
                new ScriptRun.Source(text, Optional.empty()), dialect(slice), new Variables(values, advice));
        prepared.addSecretsTo(progress.secrets());
        return prepared;
    }

    /** As it is sent, but for its secrets. */
    public String preview(Slice slice, Progress progress) {
        ScriptRun script = script(slice, progress);
        return Stream.concat(script.settings().stream(), script.statements().stream())
                .map(sql -> progress.secrets()
                                .hide(Redaction.of(sql, dialect(slice)).text()) + ";\n")
                .collect(joining("\n"));
    }

    SqlDialect dialect(Slice slice) {
        return services.cluster(slice.activity().cluster()).warehouse().dialect();
    }

    private String fetch(String service, String path, Progress progress) {
        Storage storage = services.storage(service);
        BlobPath where = find(storage, path)
                .orElseThrow(() -> new Failure(path + " is not in the storage account "
                        + storage.entry().account().name() + ". Choose the account that has it."));
        Blob blob = storage.store()
                .find(where, progress)
                .orElseThrow(() -> new Failure("There is no script " + where + " in the storage account "
                        + storage.entry().account().name() + ". Upload it there. Letter case counts."));
        Script.requireSmall(where, blob.size());
        return Script.decode(where, storage.store().read(blob, 0, (int) blob.size(), progress));
    }

    /** @param path with the container first, or a cluster's address */
    private static Optional<BlobPath> find(Storage storage, String path) {
        if (!path.contains("://")) {
            return Optional.of(BlobPath.parse(path));
        }
        return path.matches("\\w+:///.*")
                ? Optional.of(new BlobPath(storage.entry().container(), path.replaceFirst("\\w+:///", "")))
                : storage.entry().account().pathOf(path);
    }

    /** Fails with everything that would keep one of these slices from running, as far as that shows without running it. */
    public void check(List<Slice> slices, Progress progress) {
        Problems problems = new Problems();
        Set<List<String>> prepared = new HashSet<>();
        Set<String> broken = new HashSet<>();
        for (Slice slice : slices) {
            progress.checkCancelled();
            Activity activity = slice.activity();
            try {
                if (broken.contains(activity.name())) {
                    continue;
                }
                String script =
                        requireNonNull(resolved(slice, progress.secrets()).get(""));
                if (prepared.add(List.of(activity.name(), activity.inBlob() ? script : ""))) {
                    requireOwnLength(slice, progress.secrets());
                    script(slice, progress);
                    activity.upstream().forEach(need -> upstream(slice, need, progress));
                    activity.blobs().forEach(need -> paths(slice, need, progress));
                }
            } catch (Failure e) {
                problems.add(activity.name(), e);
                broken.add(activity.name());
            }
        }
        problems.raise();
    }

    /** A script that uses only the start or only the end of its window would process just one day of a longer range. */
    private void requireOwnLength(Slice slice, SecretValues secrets) {
        LocalDateTime start = slice.window().start();
        LocalDateTime end = slice.window().end();
        BiPredicate<LocalDateTime, LocalDateTime> same = (from, to) -> resolved(slice, secrets)
                .equals(resolved(new Slice(slice.activity(), new TimeWindow(from, to)), secrets));
        boolean byStart = same.test(start, end.plusDays(400)) && !same.test(end.minusSeconds(1), end);
        boolean byEnd = same.test(start.minusDays(400), end) && !same.test(start, start.plusSeconds(1));
        if (schedule(slice.activity()).isEmpty() && (byStart || byEnd)) {
            throw new Failure(
                            "It goes by one edge of its window, but nothing says how long a window is. Put a tumbling window trigger's file beside the pipeline, or say how long it is.")
                    .withOption("say how long it is", "such as --every day");
        }
    }

    /** The slices that this one depends on, except those from before the pipeline's start. */
    List<Slice> upstream(Slice slice, Activity.Upstream need, Progress progress) {
        Activity other = pipeline.activity(need.activity());
        TimeWindow stretch = need.stretch().in(parameters.scope(slice.window(), progress.secrets()));
        return schedule(other).map(each -> each.overlapping(stretch)).orElse(List.of(stretch)).stream()
                .filter(window -> need.stretch().equals(Activity.Stretch.OWN)
                        || pipeline.start()
                                .filter(start -> !window.end().isAfter(start))
                                .isEmpty())
                .map(window -> new Slice(other, window))
                .toList();
    }

    List<BlobPath> paths(Slice slice, Activity.Blobs need, Progress progress) {
        TimeWindow stretch = need.stretch().in(parameters.scope(slice.window(), progress.secrets()));
        Storage storage = services.storage(need.storage());
        return need.schedule().map(each -> each.overlapping(stretch)).orElse(List.of(stretch)).stream()
                .map(window -> parameters.scope(window, progress.secrets()).text(need.path()))
                .distinct()
                .flatMap(path -> {
                    Optional<BlobPath> found = find(storage, path);
                    if (found.isEmpty()) {
                        progress.warn(slice + " does not wait for " + path + ", which is not in the storage account "
                                + storage.entry().account().name() + ".");
                    }
                    return found.stream();
                })
                .toList();
    }
}
