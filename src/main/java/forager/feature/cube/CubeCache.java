package forager.feature.cube;

import static java.util.Objects.requireNonNullElse;

import forager.core.home.Digests;
import forager.core.home.Home;
import forager.core.home.JsonFile;
import forager.core.home.NamedLock;
import forager.core.home.ScratchFolder;
import forager.core.home.StoredFormat;
import forager.core.job.Progress;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The counts that are kept on this computer, a folder for each cube and a Parquet file for each piece. Only the user can enter it.
 * A folder's name starts with a digest of the login and the subject, which also names its lock.
 */
public record CubeCache(Home home, CubeLimits limits) {
    private static final String AREA = "cubes";
    private static final int FAMILY_LENGTH = 24;
    /** Each is looked at whenever the subject is opened. */
    private static final int MAX_IN_FAMILY = 30;

    /** @param fingerprint of its part, as taken before the scan */
    record Piece(String file, String fingerprint, long cells, long asOf) {}

    /**
     * @param pieces by their parts' keys
     * @param choice the partitions that were last asked for, and {@code parts} their keys
     */
    record Contents(CubeShape.Stored shape, Map<String, Piece> pieces, List<String> choice, List<String> parts) {
        static final Contents NONE = new Contents(CubeShape.Stored.NONE, Map.of(), List.of(), List.of());
    }

    private static final StoredFormat<Contents> FORMAT = StoredFormat.first(Contents.class);

    /** One cube's folder. */
    record Entry(Home home, String name) {
        Path folder() {
            return home.area(AREA + "/" + name);
        }

        /** What is damaged is simply counted again. */
        JsonFile<Contents> contents() {
            return new JsonFile<>(() -> folder().resolve("cube.json"), FORMAT, Contents.NONE, damaged -> {});
        }

        void markUsed() {
            folder().toFile().setLastModified(Instant.now().toEpochMilli());
        }

        void delete() {
            new ScratchFolder(folder()).close();
        }
    }

    static String family(String owner, String subject) {
        return Digests.of(owner + "\0" + subject).substring(0, FAMILY_LENGTH);
    }

    Entry entry(String family, String kind) {
        return new Entry(home, family + "-" + Digests.of(kind).substring(0, 16));
    }

    /** The last used first. An empty family gives all. */
    List<Entry> entries(String family) {
        Map<File, Long> used = Stream.of(
                        requireNonNullElse(home.area(AREA).toFile().listFiles(), new File[0]))
                .filter(folder -> folder.getName().startsWith(family)
                        && folder.getName().length() > FAMILY_LENGTH
                        && folder.isDirectory())
                .collect(Collectors.toMap(Function.identity(), File::lastModified));
        return used.keySet().stream()
                .sorted(Comparator.comparing(used::get).reversed())
                .map(folder -> new Entry(home, folder.getName()))
                .toList();
    }

    NamedLock lock(String family, Progress progress) throws IOException {
        return NamedLock.await(home, "cube-" + family, "another scan of this table", progress);
    }

    private static long bytes(Entry entry) {
        return Stream.of(requireNonNullElse(
                        entry.home
                                .folder()
                                .resolve(AREA)
                                .resolve(entry.name)
                                .toFile()
                                .listFiles(),
                        new File[0]))
                .mapToLong(File::length)
                .sum();
    }

    public long bytes() {
        return entries("").stream().mapToLong(CubeCache::bytes).sum();
    }

    /** Deletes all but what a scan is working on, and with it the overviews' last answers. */
    public void clear() throws IOException {
        shrinkTo(0);
        new ScratchFolder(home.folder().resolve("overviews")).close();
    }

    /** Call it without the lock, so that the same table's other cubes can go too. */
    void trim() throws IOException {
        shrinkTo(limits.cacheBytes());
    }

    private void shrinkTo(long allowed) throws IOException {
        long kept = 0;
        Map<String, Integer> families = new HashMap<>();
        for (Entry entry : entries("")) {
            String family = entry.name.substring(0, FAMILY_LENGTH);
            kept += Math.max(1, bytes(entry));
            boolean surplus = families.merge(family, 1, Integer::sum) > MAX_IN_FAMILY || kept > allowed;
            Optional<NamedLock> lock = surplus ? NamedLock.tryTake(home, "cube-" + family) : Optional.empty();
            if (lock.isPresent()) {
                entry.delete();
                lock.get().close();
            }
        }
    }
}
