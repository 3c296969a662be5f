package forager.workspace;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.job.Failure;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * One stored record. It carries a format version, is replaced atomically, and is changed under a lock, so the window and
 * the command line can share it. A damaged file is moved aside and reported.
 */
public final class JsonFile<T> {
    private static final int FORMAT = 1;
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    /** File locks exclude other processes only. */
    private static final Object THIS_PROCESS = new Object();

    private final Supplier<Path> location;
    private final Class<T> type;
    private final T empty;
    private final Consumer<String> warnings;

    /** @param location asked at each use, and may create the file's folder */
    public JsonFile(Supplier<Path> location, Class<T> type, T empty, Consumer<String> warnings) {
        this.location = location;
        this.type = type;
        this.empty = empty;
        this.warnings = warnings;
    }

    public T read() {
        return update(UnaryOperator.identity());
    }

    public T update(UnaryOperator<T> change) {
        Path file = location.get();
        synchronized (THIS_PROCESS) {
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
                JsonNode format = stored.remove("format");
                if (format != null && format.asInt() > FORMAT) {
                    throw new Failure(file + " was written by a newer Forager. Upgrade to use it.");
                }
                return JSON.treeToValue(stored, type);
            }
            return setAside(file);
        } catch (JacksonException | CharConversionException e) {
            return setAside(file);
        }
    }

    private T setAside(Path file) throws IOException {
        Path kept =
                Files.move(file, file.resolveSibling(file.getFileName() + ".damaged-" + System.currentTimeMillis()));
        warnings.accept(file.getFileName() + " is damaged, so Forager goes on without it. It is kept as " + kept + ".");
        return empty;
    }

    private void store(Path file, T value) throws IOException {
        ObjectNode stored = JSON.createObjectNode().put("format", FORMAT);
        stored.setAll(JSON.<ObjectNode>valueToTree(value));
        try (PendingFile pending = new PendingFile(file)) {
            if (Files.getFileAttributeView(pending.path(), PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(pending.path(), PosixFilePermissions.fromString("rw-------"));
            }
            JSON.writerWithDefaultPrettyPrinter().writeValue(pending.path().toFile(), stored);
            pending.publish();
        }
    }
}
