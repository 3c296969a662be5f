package forager.core.home;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.job.Failure;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One stored record. It is replaced atomically and changed under a lock, so the window and the command line can share it.
 * A file of an earlier format is rewritten when it is first read. A damaged one is moved aside and reported.
 */
public final class JsonFile<T> {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    /** File locks exclude other processes only. A folder has one of these, by its name, so a large file holds up few others. */
    private static final List<Object> THIS_PROCESS =
            Stream.generate(Object::new).limit(64).toList();

    private final Supplier<Path> location;
    private final StoredFormat<T> format;
    private final T empty;
    private final Consumer<String> warnings;

    /** @param location asked at each use, and may create the file's folder */
    public JsonFile(Supplier<Path> location, StoredFormat<T> format, T empty, Consumer<String> warnings) {
        this.location = location;
        this.format = format;
        this.empty = empty;
        this.warnings = warnings;
    }

    public T read() {
        return update(UnaryOperator.identity());
    }

    public T update(UnaryOperator<T> change) {
        Path file = location.get();
        synchronized (
                THIS_PROCESS.get(Math.floorMod(
                        String.valueOf(requireNonNull(file.getParent()).getFileName())
                                .hashCode(),
                        THIS_PROCESS.size()))) {
            try (FileChannel lock = FileChannel.open(
                    file.resolveSibling(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                lock.lock();
                T before = load(file);
                T after = change.apply(before);
                if (!after.equals(before)) {
                    store(file, after);
                }
                return after;
            } catch (IOException e) {
                throw Failure.from(e);
            }
        }
    }

    private T load(Path file) throws IOException {
        if (!Files.exists(file)) {
            return empty;
        }
        try {
            if (JSON.readTree(Files.readAllBytes(file)) instanceof ObjectNode stored) {
                T value = format.read(stored, file);
                if (StoredFormat.versionOf(stored) < format.version()) {
                    store(file, value);
                }
                return value;
            }
            return setAside(file);
        } catch (JacksonException | CharConversionException e) {
            return setAside(file);
        }
    }

    private T setAside(Path file) throws IOException {
        Path kept =
                Files.move(file, file.resolveSibling(file.getFileName() + ".damaged-" + System.currentTimeMillis()));
        warnings.accept(
                file.getFileName() + " is damaged, so Forager continues without it. It is kept as " + kept + ".");
        return empty;
    }

    private void store(Path file, T value) throws IOException {

        try (PendingFile pending = new PendingFile(file)) {
            if (Files.getFileAttributeView(pending.path(), PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(pending.path(), PosixFilePermissions.fromString("rw-------"));
            }
            JSON.writerWithDefaultPrettyPrinter().writeValue(pending.path().toFile(), format.write(value));
            pending.publish();
        }
    }
}
