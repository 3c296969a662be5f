package forager.store;

import static java.util.Objects.requireNonNull;

import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Blobs to a folder. Identical files are skipped, and different ones are replaced only with consent. */
public final class Download {
    private final ObjectStore store;
    private boolean started;

    public Download(ObjectStore store) {
        this.store = store;
    }

    /** The folder inside {@code parent} that is named as a folder of blobs is. */
    public static Path folderFor(BlobPath source, Path parent) {
        return parent.resolve(LocalNames.safe(source.lastPart(), source));
    }

    /** Whether a run got past comparing, so that bytes may have moved. */
    public boolean hasStarted() {
        return started;
    }

    /** @param source a blob, or a folder whose blobs go under their paths inside it */
    public TransferReport run(BlobPath source, Path folder, Consent consent, Progress progress) throws IOException {
        progress.step("Comparing " + source + " with " + folder, 0.05);
        List<Blob> blobs = store.filesAt(source, progress);
        List<FilePair> pairs = LocalNames.pair(blobs, source, folder.toAbsolutePath());
        List<TransferReport.Outcome> outcomes = new ArrayList<>();
        List<String> replaced = new ArrayList<>();
        for (int i = 0; i < blobs.size(); i++) {
            Path file = pairs.get(i).file();
            progress.part(blobs.get(i).path().name(), i, 1, blobs.size());
            if (Files.isDirectory(file)) {
                throw new Failure(file + " is a folder, where " + blobs.get(i).path() + " would go.");
            }
            boolean identical = Files.exists(file) && store.hasSameBytes(blobs.get(i), file, progress);
            if (Files.exists(file) && !identical) {
                replaced.add(file.toString());
            }
            outcomes.add(new TransferReport.Outcome(pairs.get(i), blobs.get(i).size(), !identical));
        }
        if (!replaced.isEmpty()) {
            consent.require("There are already files with other contents: " + Quantities.some(replaced) + ".");
        }

        List<Integer> wanted = IntStream.range(0, blobs.size())
                .filter(i -> outcomes.get(i).moved())
                .boxed()
                .toList();
        progress.step("Downloading " + Quantities.count(wanted.size(), "file"), 1);
        started = true;
        TransferMeter meter = new TransferMeter(
                progress, wanted.stream().mapToLong(i -> blobs.get(i).size()).sum());
        try (TransferPool pool = new TransferPool(progress)) {
            for (int i : wanted) {
                Blob blob = blobs.get(i);
                PartialFile partial = new PartialFile(pairs.get(i).file(), source, blob.path() + " " + blob.etag());
                fetch(blob, partial, pool, meter, progress);
            }
            pool.awaitAll();
        }
        // What is left is of blobs that changed after an earlier attempt.
        for (Path parent : pairs.stream()
                .map(pair -> requireNonNull(pair.file().getParent()))
                .distinct()
                .toList()) {
            PartialFile.discardAll(parent, source);
        }
        return new TransferReport("Downloaded", outcomes, meter.bytesMoved());
    }

    /** Removes the partial files of a download that will not be resumed. */
    public static void discard(BlobPath source, Path folder) throws IOException {
        if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS) && Files.isReadable(folder)) {
            PartialFile.discardAll(folder, source);
            try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
                for (Path child : children) {
                    discard(source, child);
                }
            }
        }
    }

    private void fetch(Blob blob, PartialFile partial, TransferPool pool, TransferMeter meter, Progress progress) {
        int pieceSize = Upload.BLOCK_SIZE;
        long pieces = Math.max(1, (blob.size() + pieceSize - 1) / pieceSize);
        AtomicLong left = new AtomicLong(pieces);
        for (long piece = 0; piece < pieces; piece++) {
            long offset = piece * pieceSize;
            int length = (int) Math.min(pieceSize, blob.size() - offset);
            // A piece is held twice while it arrives.
            pool.reserve(2 * length);
            pool.start(2 * length, () -> {
                if (partial.has(offset)) {
                    meter.skipped(length);
                } else {
                    partial.write(offset, store.read(blob, offset, length, progress));
                    meter.moved(length);
                }
                if (left.decrementAndGet() == 0) {
                    partial.finish(blob, store);
                    progress.log("Downloaded " + blob.path());
                }
            });
        }
    }
}
