package forager.feature.load;

import static java.util.Objects.requireNonNull;

import forager.core.home.Home;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.files.FileSet;
import forager.files.RawColumn;
import forager.files.RawRows;
import forager.files.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A pack that some files are for.
 *
 * @param files how many it would load from their folder
 */
public record PackRecognition(Pack pack, int files) {
    /**
     * A name with a partition in it, such as trip_data_1.csv, is enough. A pack that takes any name must know the first file's header.
     *
     * @param preferred the name of the pack that wins if it fits
     */
    public static Optional<PackRecognition> of(
            List<Path> paths, Packs packs, String preferred, Home home, Progress progress) throws IOException {
        for (Path path : paths) {
            if (!Files.exists(path)) {
                throw new NoSuchFileException(path.toString());
            }
        }
        Path folder = paths.size() == 1
                ? paths.get(0)
                : requireNonNull(paths.get(0).toAbsolutePath().getParent());
        Map<Path, List<String>> headers = new HashMap<>();
        List<PackRecognition> fitting = new ArrayList<>();
        for (Pack pack : packs.all()) {
            List<SourceFile> own = named(pack, folder);
            Set<Path> ownPaths = own.stream()
                    .map(each -> each.file().path().toAbsolutePath())
                    .collect(Collectors.toSet());
            if (!own.isEmpty()
                    && (paths.size() == 1
                            || paths.stream().map(Path::toAbsolutePath).allMatch(ownPaths::contains))) {
                SourceFile first = own.get(0);
                if (!first.partition().values().isEmpty()
                        || new HeaderMatcher(first.table())
                                .isHeader(headers.computeIfAbsent(
                                        first.file().path(), file -> header(file, home, progress)))) {
                    fitting.add(new PackRecognition(pack, ownPaths.size()));
                }
            }
        }
        return fitting.stream()
                .max(Comparator.<PackRecognition, Boolean>comparing(
                                each -> each.pack.name().equals(preferred))
                        .thenComparingInt(PackRecognition::files));
    }

    private static List<SourceFile> named(Pack pack, Path folder) throws IOException {
        try {
            return SourceFile.find(pack, folder).files();
        } catch (Failure notItsFiles) {
            return List.of();
        }
    }

    /** None for a file that cannot be read. Its import says why. */
    private static List<String> header(Path file, Home home, Progress progress) {
        try (RawRows rows = new RawRows(home, FileSet.find(List.of(file)), ReadOptions.DEFAULT, true, progress)) {
            rows.read(Optional.empty());
            return rows.columns.stream().map(RawColumn::name).toList();
        } catch (IOException | Failure unreadable) {
            return List.of();
        }
    }
}
