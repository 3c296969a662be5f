package forager.workspace;

import static java.util.Objects.requireNonNull;

import forager.job.Failure;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** A file written under a temporary name. It gets its real name whole or not at all. */
public final class PendingFile implements Closeable {
    private final Path target;
    private final Path path;

    public PendingFile(Path target) throws IOException {
        this.target = target.toAbsolutePath();
        if (Files.isDirectory(target)) {
            throw new Failure(target + " is a folder. Give a file name.");
        }
        Path folder = Files.createDirectories(requireNonNull(this.target.getParent()));
        this.path = Files.createFile(folder.resolve(".forager-" + UUID.randomUUID() + ".part"));
    }

    public static void write(Path target, byte[] bytes) throws IOException {
        try (PendingFile pending = new PendingFile(target)) {
            Files.write(pending.path, bytes);
            pending.publish();
        }
    }

    public Path path() {
        return path;
    }

    public void publish() throws IOException {
        try (FileChannel written = FileChannel.open(path, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }
}
