package forager.store;

import static java.util.Objects.requireNonNull;

import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Files to storage. Identical blobs are skipped, and different ones are replaced only with consent. */
public final class Upload {
    public static final int BLOCK_SIZE = 8 << 20;

    private final ObjectStore store;
    private final int blockSize;
    private boolean started;

    public Upload(ObjectStore store) {
        this(store, BLOCK_SIZE);
    }

    public Upload(ObjectStore store, int blockSize) {
        this.store = store;
        this.blockSize = blockSize;
    }

    /**
     * A file goes under its own name, and a folder's files under their paths inside it.
     *
     * @param pattern a glob for names, in any letter case; with a slash, for paths inside the folder; blank for all
     */
    public static List<FilePair> select(List<Path> paths, String pattern, BlobPath destination) throws IOException {
        PathMatcher matcher = matcher(pattern);
        Map<BlobPath, Path> chosen = new LinkedHashMap<>();
        for (Path path : paths) {
            try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    Path relative = file.equals(path) ? requireNonNull(file.getFileName()) : path.relativize(file);
                    String tested = String.valueOf(pattern.contains("/") ? relative : relative.getFileName());
                    if (!matcher.matches(Path.of(tested.toLowerCase(Locale.ROOT)))) {
                        continue;
                    }
                    BlobPath target = destination.resolve(relative.toString().replace(File.separatorChar, '/'));
                    Path other = chosen.put(target, file);
                    if (other != null && !Files.isSameFile(other, file)) {
                        throw new Failure(other + " and " + file + " would both become " + target
                                + ". Upload them to different prefixes.");
                    }
                }
            }
        }
        if (chosen.isEmpty()) {
            throw new Failure("There are no files" + (pattern.isBlank() ? "" : " that match " + pattern) + " in "
                    + Quantities.some(paths.stream().map(Path::toString).toList()) + ".");
        }
        return chosen.entrySet().stream()
                .map(entry -> new FilePair(entry.getValue(), entry.getKey()))
                .toList();
    }

    private static PathMatcher matcher(String pattern) {
        try {
            return FileSystems.getDefault()
                    .getPathMatcher(
                            "glob:" + (pattern.isBlank() ? "*" : pattern.strip().toLowerCase(Locale.ROOT)));
        } catch (PatternSyntaxException e) {
            throw new BadRequest("The pattern " + pattern + " is not valid: " + e.getDescription() + ".");
        }
    }

    /** Whether a run got past comparing, so that bytes may have moved. */
    public boolean hasStarted() {
        return started;
    }

    public TransferReport run(List<FilePair> items, Consent consent, Progress progress) throws IOException {
        progress.step("Comparing with what is stored", 0.05);
        items.stream()
                .map(item -> item.blob().container())
                .distinct()
                .forEach(container -> store.createContainerIfMissing(container, progress));
        Map<FilePair, Blob> existing = existing(items, progress);

        List<TransferReport.Outcome> outcomes = new ArrayList<>();
        List<String> replaced = new ArrayList<>();
        for (FilePair item : items) {
            progress.part(item.blob().name(), outcomes.size(), 1, items.size());
            Blob blob = existing.get(item);
            boolean identical = blob != null && store.hasSameBytes(blob, item.file(), progress);
            if (blob != null && !identical) {
                replaced.add(item.blob().toString());
            }
            outcomes.add(new TransferReport.Outcome(item, Files.size(item.file()), !identical));
        }
        if (!replaced.isEmpty()) {
            consent.require("The storage already has different contents under " + Quantities.some(replaced) + ".");
        }

        List<TransferReport.Outcome> toSend =
                outcomes.stream().filter(TransferReport.Outcome::moved).toList();
        progress.step("Uploading " + Quantities.count(toSend.size(), "file"), 1);
        started = true;
        TransferMeter meter = new TransferMeter(
                progress,
                toSend.stream().mapToLong(TransferReport.Outcome::bytes).sum());
        try (TransferPool pool = new TransferPool(progress)) {
            for (TransferReport.Outcome outcome : toSend) {
                Optional<Blob> old = Optional.ofNullable(existing.get(outcome.pair()));
                store.upload(outcome.pair(), old, blockSize, pool, meter, progress);
            }
            pool.awaitAll();
        }
        return new TransferReport("Uploaded", outcomes, meter.bytesMoved());
    }

    private Map<FilePair, Blob> existing(List<FilePair> items, Progress progress) {
        Map<FilePair, Blob> existing = new ConcurrentHashMap<>();
        try (TransferPool pool = new TransferPool(progress)) {
            for (FilePair item : items) {
                pool.reserve(0);
                pool.start(0, () -> store.find(item.blob(), progress).ifPresent(blob -> existing.put(item, blob)));
            }
            pool.awaitAll();
        }
        return existing;
    }
}
