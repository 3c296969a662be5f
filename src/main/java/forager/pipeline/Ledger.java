package forager.pipeline;

import forager.script.Digests;
import forager.workspace.Home;
import forager.workspace.JsonFile;
import forager.workspace.NamedLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The slices' states for one pipeline on one warehouse, a file for each. */
final class Ledger {
    private final Home home;
    private final String lock;
    private final String folder;

    /** @param variant tells apart runs whose parameters differ, which still take turns */
    Ledger(Home home, String pipeline, String warehouse, String variant) {
        this.home = home;
        this.lock = "pipeline-" + key(pipeline.toLowerCase(Locale.ROOT), warehouse);
        this.folder = "pipelines/" + key(lock, variant);
    }

    private static String key(String... parts) {
        return Digests.of(String.join("\0", parts)).substring(0, 20);
    }

    String lock() {
        return lock;
    }

    /** @param locked whether the caller holds the lock, so that nobody else can be running a slice */
    SliceState read(Slice slice, boolean locked) throws IOException {
        AtomicBoolean damaged = new AtomicBoolean();
        SliceState state = file(slice, warning -> damaged.set(true)).read();
        if (damaged.get()) {
            state = state.with(SliceState.Status.UNSURE, "Its record was damaged.");
            write(slice, state);
        }
        if (state.status() != SliceState.Status.RUNNING) {
            return state;
        }
        if (locked) {
            return interrupted(state);
        }
        Optional<NamedLock> free = NamedLock.tryTake(home, lock);
        if (free.isEmpty()) {
            return ProcessHandle.of(state.process()).isPresent() ? state : interrupted(state);
        }
        try (NamedLock unused = free.get()) {
            return read(slice, true);
        }
    }

    /** A running slice has a reason from when it sends its first write. */
    private static SliceState interrupted(SliceState state) {
        return state.reason().isEmpty()
                ? state.with(SliceState.Status.FAILED, "Forager was stopped before the slice had written anything.")
                : state.with(
                        SliceState.Status.UNSURE,
                        "Forager was stopped after it had sent a statement that writes: " + state.reason());
    }

    void write(Slice slice, SliceState state) {
        file(slice, warning -> {}).update(before -> state);
    }

    /** The windows for which an activity has a record. */
    List<Window> windows(Activity activity) throws IOException {
        Pattern own = Pattern.compile(key(activity) + "_(-?\\d+)_(-?\\d+)\\.json");
        try (Stream<Path> files = Files.list(home.area(folder))) {
            return files.map(file -> own.matcher(String.valueOf(file.getFileName())))
                    .filter(Matcher::matches)
                    .map(name -> new Window(time(name.group(1)), time(name.group(2))))
                    .toList();
        }
    }

    private static LocalDateTime time(String seconds) {
        return LocalDateTime.ofEpochSecond(Long.parseLong(seconds), 0, ZoneOffset.UTC);
    }

    private static String key(Activity activity) {
        return key(activity.name().toLowerCase(Locale.ROOT));
    }

    private JsonFile<SliceState> file(Slice slice, Consumer<String> warnings) {
        String name = key(slice.activity()) + "_" + slice.window().start().toEpochSecond(ZoneOffset.UTC) + "_"
                + slice.window().end().toEpochSecond(ZoneOffset.UTC) + ".json";
        return new JsonFile<>(() -> home.area(folder).resolve(name), SliceState.FORMAT, SliceState.NEW, warnings);
    }
}
