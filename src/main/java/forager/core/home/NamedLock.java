package forager.core.home;

import forager.core.job.Progress;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A lock by name, which one job at a time may hold, across processes. The system frees it when its process dies. */
public final class NamedLock implements Closeable {
    /** Closing any channel to a file drops the whole process's lock on it, so a held file is never opened again. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private NamedLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    public static Optional<NamedLock> tryTake(Home home, String name) throws IOException {
        Path file = home.area("locks").resolve(name);
        if (!HELD_HERE.add(file)) {
            return Optional.empty();
        }
        NamedLock lock;
        try {
            lock = new NamedLock(file, FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
        } catch (IOException e) {
            HELD_HERE.remove(file);
            throw e;
        }
        if (lock.channel.tryLock() == null) {
            lock.close();
            return Optional.empty();
        }
        return Optional.of(lock);
    }

    public static NamedLock await(Home home, String name, String holder, Progress progress) throws IOException {
        Optional<NamedLock> lock = tryTake(home, name);
        if (lock.isEmpty()) {
            progress.notice("Waiting for " + holder);
        }
        while (lock.isEmpty()) {
            progress.sleep(Duration.ofMillis(200));
            lock = tryTake(home, name);
        }
        return lock.get();
    }

    /** For a name that nobody will want again. */
    public void closeForGood() throws IOException {
        close();
        Files.deleteIfExists(file);
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } finally {
            HELD_HERE.remove(file);
        }
    }
}
