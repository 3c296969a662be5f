package forager.feature.pipeline;

import static forager.engine.Dialects.HIVE;

import forager.core.home.Home;
import forager.core.home.JsonFile;
import forager.core.home.NamedLock;
import forager.core.home.StoredFormat;
import forager.core.job.SecretValues;
import forager.core.sql.Redaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The slices' states for one pipeline on one warehouse: a folder for each set of parameters, and a file for each slice. */
final class SliceStore {
    /** A folder's parameters, for messages. One that has a secret in it is left out. */
    record Label(Map<String, String> parameters) {}

    private static final StoredFormat<Label> LABEL = StoredFormat.first(Label.class);
    private static final Label NO_LABEL = new Label(Map.of("", ""));

    private final Home home;
    private final PipelinePlan plan;
    private final String cluster;
    private final RunIdentity identity;
    private final VersionOneStates versionOne;
    private final Path pipelineFolder;
    private final Path folder;
    private final Map<String, List<SliceFile>> unclaimed = new HashMap<>();

    SliceStore(Home home, PipelinePlan plan, String cluster) {
        this.home = home;
        this.plan = plan;
        this.cluster = cluster;
        this.identity = plan.identity(cluster);
        this.versionOne = new VersionOneStates(home, plan);
        this.pipelineFolder = home.area("pipelines").resolve(identity.pipelineFolder());
        this.folder = pipelineFolder.resolve(identity.parametersFolder());
    }

    String lock() {
        return identity.lock();
    }

    /**
     * Takes over what 0.1.0 stored. To be called before the states are read.
     *
     * @param locked whether the caller holds the lock, so that nobody else can be running a slice
     */
    void open(boolean locked) throws IOException {
        if (versionOne.hasOwn(cluster)) {
            if (locked) {
                versionOne.moveOwn(cluster, folder);
            } else {
                Optional<NamedLock> free = NamedLock.tryTake(home, lock());
                if (free.isPresent()) {
                    try (NamedLock unused = free.get()) {
                        versionOne.moveOwn(cluster, folder);
                    }
                }
            }
        }
        unclaimed.clear();
        for (Path other : versionOne.unclaimed()) {
            if (!plan.pipeline().secureParameters().isEmpty()) {
                SliceFile.allIn(other)
                        .forEach(file -> unclaimed
                                .computeIfAbsent(file.activity(), any -> new ArrayList<>())
                                .add(file));
            }
        }
    }

    SliceState read(Slice slice, boolean locked) throws IOException {
        SliceState state = read(SliceFile.of(folder, slice), locked);
        return state.status() == SliceState.Status.WAITING && state.attempts() == 0 && mayHaveRunInVersionOne(slice)
                ? state.with(
                        SliceState.Status.UNSURE,
                        "Forager 0.1.0 ran a slice of this name and time with other values, perhaps only another "
                                + String.join(" or ", plan.pipeline().secureParameters())
                                + ". Give the values of that run once, and its states are found.")
                : state;
    }

    private boolean mayHaveRunInVersionOne(Slice slice) {
        return unclaimed.getOrDefault(RunIdentity.key(slice.activity()), List.of()).stream()
                .filter(file -> file.window().overlaps(slice.window()))
                .anyMatch(file -> file.read().mayHaveItsRows());
    }

    private SliceState read(SliceFile file, boolean locked) throws IOException {
        SliceState state = file.read();
        if (locked || state.status() != SliceState.Status.RUNNING) {
            return state.interrupted();
        }
        Optional<NamedLock> free = NamedLock.tryTake(home, lock());
        if (free.isEmpty()) {
            return ProcessHandle.of(state.process()).isPresent() ? state : state.interrupted();
        }
        try (NamedLock unused = free.get()) {
            return read(file, true);
        }
    }

    void write(Slice slice, SliceState state) {
        SliceFile.of(folder, slice).write(state);
    }

    /** The windows for which an activity has a record. */
    List<TimeWindow> windows(Activity activity) throws IOException {
        return SliceFile.allIn(folder).stream()
                .filter(file -> file.isOf(activity))
                .map(SliceFile::window)
                .toList();
    }

    /** @param ownParameters whether it was with this run's parameters */
    record Writer(TimeWindow window, boolean ownParameters) {}

    /** The slice of an activity that wrote last, with any parameters. */
    Optional<Writer> lastWriter(Activity activity) throws IOException {
        Optional<Writer> last = Optional.empty();
        long latest = 1;
        for (Path other : SliceFile.childrenOf(pipelineFolder)) {
            for (SliceFile file : SliceFile.allIn(other)) {
                long wrote = file.isOf(activity) ? file.read().wroteMillis() : 0;
                // 0.1.0 kept only seconds. Within one, the later window ran later.
                if (wrote >= latest) {
                    latest = wrote;
                    last = Optional.of(new Writer(file.window(), other.equals(folder)));
                }
            }
        }
        return last;
    }

    /** Notes the parameters, so that a run with others can name a slice of this one. */
    void label(SecretValues secrets) throws IOException {
        Files.createDirectories(folder);
        labelOf(folder).update(before -> new Label(shownParameters(secrets)));
    }

    private Map<String, String> shownParameters(SecretValues secrets) {
        Map<String, String> shown = Redaction.of("", HIVE).withoutSecrets(identity.parameters());
        shown.values().removeIf(value -> !secrets.find(value).isEmpty());
        return shown;
    }

    private static JsonFile<Label> labelOf(Path folder) {
        return new JsonFile<>(() -> folder.resolve("parameters.json"), LABEL, NO_LABEL, warning -> {});
    }

    /** The unconfirmed writes of every range and every set of parameters. */
    List<UnconfirmedWrite> halts(boolean locked) throws IOException {
        List<UnconfirmedWrite> halts = new ArrayList<>();
        for (Path other : SliceFile.childrenOf(pipelineFolder)) {
            for (SliceFile file : SliceFile.unansweredIn(other)) {
                if (read(file, locked).halts()) {
                    Label label = labelOf(other).read();
                    boolean sameNames = label.parameters()
                            .keySet()
                            .equals(identity.parameters().keySet());
                    UnconfirmedWrite.Owner owner = other.equals(folder)
                            ? UnconfirmedWrite.Owner.THIS_RUN
                            : sameNames ? UnconfirmedWrite.Owner.OTHER_VALUES : UnconfirmedWrite.Owner.OTHER_PARAMETERS;
                    String name = activityOf(file).orElse("an activity that it no longer has");
                    halts.add(new UnconfirmedWrite(
                            file, name, owner, label.equals(NO_LABEL) ? Map.of() : label.parameters()));
                }
            }
        }
        for (Path other : versionOne.unclaimed()) {
            for (SliceFile file : SliceFile.unansweredIn(other)) {
                Optional<String> name = activityOf(file);
                if (name.isPresent() && file.read().halts()) {
                    halts.add(new UnconfirmedWrite(file, name.get(), UnconfirmedWrite.Owner.UNKNOWN, Map.of()));
                }
            }
        }
        return halts;
    }

    private Optional<String> activityOf(SliceFile file) {
        return plan.pipeline().activities().stream()
                .filter(activity -> activity.cluster().equals(cluster) && file.isOf(activity))
                .map(Activity::name)
                .findFirst();
    }
}
