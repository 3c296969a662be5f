package forager.feature.pipeline;

import forager.core.home.JsonFile;
import forager.core.home.PendingFile;
import forager.core.job.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The file of one slice's state. While a write of the slice is unanswered, an empty file lies beside it, so that a halt is
 * found without reading every state.
 *
 * @param activity the key of its name
 */
record SliceFile(Path folder, String activity, TimeWindow window) {
    private static final String STATE = ".json";
    private static final String UNANSWERED = ".unanswered";
    private static final Pattern NAME = Pattern.compile("([0-9a-f]{20})_(-?\\d{1,15})_(-?\\d{1,15})(\\.\\w+)");

    static SliceFile of(Path folder, Slice slice) {
        return new SliceFile(folder, RunIdentity.key(slice.activity()), slice.window());
    }

    static List<SliceFile> allIn(Path folder) throws IOException {
        return list(folder, STATE);
    }

    static List<SliceFile> unansweredIn(Path folder) throws IOException {
        return list(folder, UNANSWERED);
    }

    private static List<SliceFile> list(Path folder, String suffix) throws IOException {
        return childrenOf(folder).stream()
                .map(file -> NAME.matcher(String.valueOf(file.getFileName())))
                .filter(name -> name.matches() && name.group(4).equals(suffix))
                .map(name ->
                        new SliceFile(folder, name.group(1), new TimeWindow(time(name.group(2)), time(name.group(3)))))
                .toList();
    }

    /** None if there is no such folder. */
    static List<Path> childrenOf(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (NoSuchFileException | NotDirectoryException absent) {
            return List.of();
        }
    }

    private static LocalDateTime time(String seconds) {
        return LocalDateTime.ofEpochSecond(Long.parseLong(seconds), 0, ZoneOffset.UTC);
    }

    boolean isOf(Activity other) {
        return activity.equals(RunIdentity.key(other));
    }

    SliceState read() {
        if (!Files.exists(path(STATE))) {
            return SliceState.NEW;
        }
        AtomicBoolean damaged = new AtomicBoolean();
        SliceState state = json(warning -> damaged.set(true)).read();
        if (damaged.get()) {
            SliceState.Write write =
                    Files.exists(path(UNANSWERED)) ? SliceState.Write.UNANSWERED : SliceState.Write.ENDED;
            state = new SliceState(SliceState.Status.UNSURE, "Its record was damaged.", 0, 0, List.of(), write, 0);
            write(state);
        }
        return state;
    }

    void write(SliceState state) {
        boolean unanswered = state.lastWrite() == SliceState.Write.UNANSWERED;
        try {
            Files.createDirectories(folder);
            if (unanswered && !Files.exists(path(UNANSWERED))) {
                PendingFile.write(path(UNANSWERED), new byte[0]);
            }
            json(warning -> {}).update(before -> state);
            if (!unanswered) {
                Files.deleteIfExists(path(UNANSWERED));
            }
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    private JsonFile<SliceState> json(Consumer<String> warnings) {
        return new JsonFile<>(() -> path(STATE), SliceState.FORMAT, SliceState.NEW, warnings);
    }

    private Path path(String suffix) {
        return folder.resolve(activity + "_" + window.start().toEpochSecond(ZoneOffset.UTC) + "_"
                + window.end().toEpochSecond(ZoneOffset.UTC) + suffix);
    }
}
