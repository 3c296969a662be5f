package forager.storage;

import static java.util.Objects.requireNonNull;

import forager.job.BadRequest;
import forager.job.Consent;
import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.script.Digests;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Files to Blob Storage. Identical blobs are skipped, and different ones are replaced only with consent. */
public final class Upload {
    public static final int BLOCK_SIZE = 8 << 20;

    public record Item(Path file, BlobPath target) {}

    public record Outcome(Item item, long bytes, boolean sent) {}

    public record Report(List<Outcome> outcomes, long bytesSent) {
        public String summary() {
            long sent = outcomes.stream().filter(Outcome::sent).count();
            long skipped = outcomes.size() - sent;
            return "Uploaded " + Quantities.count(sent, "file") + " (" + Quantities.bytes(bytesSent) + " sent)"
                    + (skipped == 0 ? "." : "; " + skipped + " already there.");
        }
    }

    private final BlobStore store;
    private final int blockSize;

    public Upload(BlobStore store) {
        this(store, BLOCK_SIZE);
    }

    public Upload(BlobStore store, int blockSize) {
        this.store = store;
        this.blockSize = blockSize;
    }

    /**
     * A file goes under its own name, and a folder's files under their paths inside it.
     *
     * @param pattern a glob for names, in any letter case; with a slash, for paths inside the folder; blank for all
     */
    public static List<Item> select(List<Path> paths, String pattern, BlobPath destination) throws IOException {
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
                .map(entry -> new Item(entry.getValue(), entry.getKey()))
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

    public Report run(List<Item> items, Consent consent, Progress progress) throws IOException {
        progress.step("Comparing with Blob Storage");
        items.stream()
                .map(item -> item.target().container())
                .distinct()
                .forEach(container -> store.createContainerIfMissing(container, progress));
        Map<Item, Blob> existing = existing(items, progress);

        List<Outcome> outcomes = new ArrayList<>();
        List<String> replaced = new ArrayList<>();
        for (Item item : items) {
            progress.part(item.target().name(), outcomes.size(), 1, items.size());
            Blob blob = existing.get(item);
            boolean identical = blob != null && isIdentical(item.file(), blob, progress);
            if (blob != null && !identical) {
                replaced.add(item.target().toString());
            }
            outcomes.add(new Outcome(item, Files.size(item.file()), !identical));
        }
        if (!replaced.isEmpty()) {
            consent.require("Blob Storage already has different contents under " + Quantities.some(replaced) + ".");
        }

        List<Outcome> toSend = outcomes.stream().filter(Outcome::sent).toList();
        progress.step("Uploading " + Quantities.count(toSend.size(), "file"));
        Meter meter =
                new Meter(progress, toSend.stream().mapToLong(Outcome::bytes).sum());
        try (Lanes lanes = new Lanes(progress)) {
            for (Outcome outcome : toSend) {
                Optional<Blob> old = Optional.ofNullable(existing.get(outcome.item()));
                new FileUpload(store, outcome.item(), old, progress).send(blockSize, lanes, meter);
            }
            lanes.awaitAll();
        }
        return new Report(outcomes, meter.bytesMoved());
    }

    private Map<Item, Blob> existing(List<Item> items, Progress progress) {
        Map<Item, Blob> existing = new ConcurrentHashMap<>();
        try (Lanes lanes = new Lanes(progress)) {
            for (Item item : items) {
                lanes.reserve(0);
                lanes.start(0, () -> store.find(item.target(), progress).ifPresent(blob -> existing.put(item, blob)));
            }
            lanes.awaitAll();
        }
        return existing;
    }

    private boolean isIdentical(Path file, Blob blob, Progress progress) throws IOException {
        return blob.size() == Files.size(file)
                && store.md5(blob, progress).equals(HexFormat.of().formatHex(Digests.of(file, "MD5", progress)));
    }
}
