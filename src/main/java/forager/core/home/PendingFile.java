package forager.core.home;

import static java.util.Objects.requireNonNull;

import forager.core.job.Failure;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file written under a temporary name. It gets its real name whole or not at all. A link is followed, and a file that is
 * replaced passes on its permissions.
 */
public final class PendingFile implements Closeable {
    /** With the writer's process id, which release 0.1.0 left out. */
    private static final Pattern NAME =
            Pattern.compile("\\.forager-(?:(\\d{1,18})-)?\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\.part");

    private static final Duration ABANDONED_AFTER = Duration.ofDays(1);
    private static final int MAX_LINKS = 40;

    private final Path target;
    private final Path path;

    public PendingFile(Path target) throws IOException {
        requireWritable(target);
        this.target = followed(target);
        Path folder = Files.createDirectories(requireNonNull(this.target.getParent()));
        Path part = folder.resolve(".forager-" + ProcessHandle.current().pid() + "-" + UUID.randomUUID() + ".part");
        // Until it has the permissions of the file that it replaces, nobody else may read it.
        this.path = attributes(this.target).isPresent()
                ? Files.createFile(
                        part, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")))
                : Files.createFile(part);
    }

    public static void write(Path target, byte[] bytes) throws IOException {
        try (PendingFile pending = new PendingFile(target)) {
            Files.write(pending.path, bytes);
            pending.publish();
        }
    }

    /** Fails where no file could be put. It creates nothing. */
    public static void requireWritable(Path target) throws IOException {
        Path file = followed(target);
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new Failure(target.toAbsolutePath()
                    + (Files.isDirectory(file) ? " is a folder." : " is not an ordinary file.") + " Give a file name.");
        }
        Path folder = requireNonNull(file.getParent());
        while (!Files.exists(folder) && folder.getParent() != null) {
            folder = folder.getParent();
        }
        if (!Files.isDirectory(folder)) {
            throw new NotDirectoryException(folder.toString());
        }
        if (!Files.isWritable(folder)) {
            throw new AccessDeniedException(folder.toString());
        }
    }

    /** Unlike a real path, the end of a link need not exist. */
    private static Path followed(Path target) throws IOException {
        Path file = target.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(file); links++) {
            if (links == MAX_LINKS) {
                throw new Failure(target + " is a link that leads in a circle. Give another file name.");
            }
            file = file.resolveSibling(Files.readSymbolicLink(file));
        }
        return file;
    }

    /** Deletes what killed processes have left in a file's folder. */
    public static void removeAbandonedBeside(Path target) throws IOException {
        File[] parts = requireNonNull(followed(target).getParent()).toFile().listFiles(PendingFile::isAbandoned);
        for (File part : parts == null ? new File[0] : parts) {
            part.delete();
        }
    }

    private static boolean isAbandoned(File file) {
        Matcher name = NAME.matcher(file.getName());
        if (!name.matches()) {
            return false;
        }
        return name.group(1) == null
                ? Instant.ofEpochMilli(file.lastModified())
                        .plus(ABANDONED_AFTER)
                        .isBefore(Instant.now())
                : ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty();
    }

    public Path path() {
        return path;
    }

    /** Empty if there is no such file, or the system has no such attributes. */
    private static Optional<PosixFileAttributes> attributes(Path target) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        return view != null && Files.exists(target) ? Optional.of(view.readAttributes()) : Optional.empty();
    }

    public void publish() throws IOException {
        try (FileChannel written = FileChannel.open(path, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        replace(target, path);
    }

    /** Moves a finished file over another, whose permissions it takes. */
    public static void replace(Path target, Path path) throws IOException {
        Optional<PosixFileAttributes> old = attributes(target);
        if (old.isPresent()) {
            inherit(path, old.get());
        }
        Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    }

    private static void inherit(Path path, PosixFileAttributes old) throws IOException {
        PosixFileAttributeView own = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        try {
            own.setPermissions(old.permissions());
            own.setGroup(old.group());
            own.setOwner(old.owner());
        } catch (FileSystemException notPermitted) {
            // Only root can give a file away, and some drives take no permissions at all.
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(path);
    }
}
