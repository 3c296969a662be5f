package forager.app;

import forager.core.home.Digests;
import forager.core.home.Home;
import forager.core.home.JsonFile;
import forager.core.home.NamedLock;
import forager.core.home.StoredFormat;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.store.BlobPath;
import forager.store.Download;
import forager.store.FilePair;
import forager.store.ObjectStore;
import forager.store.StorageEntry;
import forager.store.TransferReport;
import forager.store.Upload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs uploads and downloads, and remembers each until it is done, so that the next start can offer to resume. */
public final class Transfers {
    public enum Direction {
        UPLOAD,
        DOWNLOAD
    }

    /**
     * @param storage the entry's name
     * @param paths an upload's sources, or a download's one folder
     */
    public record Transfer(
            Direction direction, String storage, String endpoint, List<String> paths, String pattern, BlobPath remote) {
        public static Transfer upload(StorageEntry entry, List<Path> sources, String pattern, BlobPath destination) {
            List<String> paths = sources.stream()
                    .map(path -> path.toAbsolutePath().toString())
                    .toList();
            return new Transfer(
                    Direction.UPLOAD, entry.name(), entry.account().endpoint(), paths, pattern, destination);
        }

        public static Transfer download(StorageEntry entry, BlobPath source, Path folder) {
            List<String> paths = List.of(folder.toAbsolutePath().toString());
            return new Transfer(
                    Direction.DOWNLOAD, entry.name(), entry.account().endpoint(), paths, "", source);
        }

        public String title() {
            return (direction == Direction.UPLOAD ? "Upload to " : "Download ") + remote;
        }

        private String lockName() {
            return Digests.of(toString()).substring(0, 24);
        }
    }

    record Stored(List<Transfer> transfers) {}

    private static final StoredFormat<Stored> FORMAT = StoredFormat.first(Stored.class);

    private final Home home;
    private final JsonFile<Stored> file;

    Transfers(Home home, Consumer<String> warnings) {
        this.home = home;
        this.file = new JsonFile<>(
                () -> home.area("settings").resolve("transfers.json"), FORMAT, new Stored(List.of()), warnings);
    }

    public TransferReport run(Transfer transfer, ObjectStore store, Consent consent, Progress progress)
            throws IOException {
        List<Path> paths = transfer.paths().stream().map(Path::of).toList();
        List<FilePair> uploads = transfer.direction() == Direction.UPLOAD
                ? Upload.select(paths, transfer.pattern(), transfer.remote())
                : List.of();
        NamedLock running = NamedLock.await(home, transfer.lockName(), "the same transfer in another job", progress);
        try (running) {
            boolean resumed = file.read().transfers().contains(transfer);
            remember(List.of(transfer));
            Upload upload = new Upload(store);
            Download download = new Download(store);
            try {
                TransferReport report = transfer.direction() == Direction.UPLOAD
                        ? upload.run(uploads, consent, progress)
                        : download.run(transfer.remote(), paths.get(0), consent, progress);
                forget(transfer);
                return report;
            } catch (RuntimeException e) {
                // There is nothing to resume if no byte could have moved.
                if (!resumed && !upload.hasStarted() && !download.hasStarted()) {
                    forget(transfer);
                }
                throw e;
            }
        }
    }

    /** All are on record before the first begins, so that a crash forgets none. */
    public void runAll(List<Transfer> transfers, ObjectStore store, Consent consent, Progress progress)
            throws IOException {
        remember(transfers.subList(1, transfers.size()));
        for (Transfer transfer : transfers) {
            progress.log(run(transfer, store, consent, progress).summary());
        }
    }

    private void remember(List<Transfer> transfers) {
        file.update(stored -> new Stored(Stream.concat(stored.transfers().stream(), transfers.stream())
                .distinct()
                .toList()));
    }

    /** Removes a download's partial files. The service drops an upload's uncommitted blocks after a week. */
    public void discard(Transfer transfer) throws IOException {
        if (transfer.direction() == Direction.DOWNLOAD) {
            Download.discard(transfer.remote(), Path.of(transfer.paths().get(0)));
        }
        forget(transfer);
    }

    /** Those that stopped before their end, and are not running now. */
    public List<Transfer> unfinished() throws IOException {
        List<Transfer> stopped = new ArrayList<>();
        for (Transfer transfer : file.read().transfers()) {
            Optional<NamedLock> free = NamedLock.tryTake(home, transfer.lockName());
            if (free.isPresent()) {
                free.get().close();
                stopped.add(transfer);
            }
        }
        return stopped;
    }

    private void forget(Transfer transfer) {
        file.update(stored -> new Stored(stored.transfers().stream()
                .filter(other -> !other.equals(transfer))
                .toList()));
    }
}
