package forager.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.home.Digests;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.engine.Origin;
import forager.engine.Partition;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The files that some paths stand for. They are all of one format.
 *
 * @param ignored the names of files in the folders that are of no format that Forager reads
 */
public record FileSet(FileType type, List<DataFile> files, List<String> ignored) {
    private static final int MAX_FILES = 10_000;

    public static FileSet find(List<Path> paths) throws IOException {
        Map<Path, DataFile> found = new LinkedHashMap<>();
        Map<FileType, String> formats = new TreeMap<>();
        List<String> ignored = new ArrayList<>();
        for (Path path : paths) {
            boolean folder = Files.isDirectory(path);
            for (Path each : folder ? filesIn(path) : List.of(path)) {
                Path real = each.toRealPath();
                DataFile file = new DataFile(
                        each.toAbsolutePath(), String.valueOf(folder ? path.relativize(each) : each.getFileName()));
                Optional<FileType> format = FileType.of(file);
                // A task with no rows leaves an empty file, which shows no format.
                if (folder && file.size() == 0) {
                    continue;
                }
                if (format.isPresent()) {
                    found.putIfAbsent(real, file);
                    formats.putIfAbsent(format.get(), file.name());
                } else if (!folder) {
                    throw new Failure("Cannot tell what " + file.name()
                            + " is. Forager imports files that end in .csv, .tsv, .txt, .jsonl, .json,"
                            + " .parquet, .xlsx or .xls, text files that are gzipped, and Hive's output.");
                } else if (!file.name().equals("MLTable")) {
                    ignored.add(file.name());
                }
            }
        }
        found.forEach((path, archive) -> {
            DataFile unpacked = found.get(Path.of(path.toString().replaceFirst("(?i)\\.gz$", "")));
            if (unpacked != null && !unpacked.equals(archive)) {
                throw new Failure(unpacked.name() + " and " + archive.name()
                        + " may hold the same rows. Name one of them, or move the other out of the folder.");
            }
        });
        if (formats.isEmpty()) {
            String searched = Quantities.some(paths.stream().map(Path::toString).toList());
            throw new Failure(
                    "There is no CSV, JSON Lines, Parquet or Excel file with anything in it in " + searched + ".");
        }
        if (formats.size() > 1) {
            throw new Failure("The files are of different kinds, such as " + String.join(" and ", formats.values())
                    + ". Name those of one kind.");
        }
        return new FileSet(formats.keySet().iterator().next(), List.copyOf(found.values()), ignored);
    }

    /** Hive skips names that start with _ or a dot, such as _SUCCESS. Excel's lock files start with ~$. */
    public static boolean isHidden(String name) {
        return name.matches("(?s)(\\.|~\\$).*|_[^=]*");
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> walked = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = walked.filter(Files::isRegularFile)
                    .filter(file -> StreamSupport.stream(folder.relativize(file).spliterator(), false)
                            .noneMatch(name -> isHidden(name.toString())))
                    .limit(MAX_FILES + 1)
                    .sorted()
                    .toList();
            if (files.size() > MAX_FILES) {
                throw new Failure(folder + " holds more than " + Quantities.count(MAX_FILES, "file")
                        + ", the most that one import takes.");
            }
            return files;
        }
    }

    /** From folders named as Hive names partitions, such as {@code year=2013}; empty for NULL. */
    static Map<String, String> folderValues(DataFile file) {
        Map<String, String> values = new LinkedHashMap<>();
        Path relative = Path.of(file.name());
        for (int i = 0; i < relative.getNameCount() - 1; i++) {
            String[] folder = relative.getName(i).toString().split("=", 2);
            if (folder.length == 2 && !folder[0].isEmpty()) {
                String escaped = folder[1].replace(Partition.DEFAULT_NAME, "").replaceAll("%(?!\\p{XDigit}{2})", "%25");
                values.put(RawColumn.nameOf(folder[0]), URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8));
            }
        }
        return values;
    }

    public long bytes() {
        return files.stream().mapToLong(DataFile::size).sum();
    }

    /** Changes when any of the files is written to. */
    public String version() throws IOException {
        return Digests.version(files.stream().map(DataFile::path).toList());
    }

    public interface Action {
        void on(DataFile file) throws IOException;
    }

    /** Each file is a part of the job's step, weighed by its size. */
    void forEach(Progress progress, Action action) throws IOException {
        long total = bytes();
        long done = 0;
        for (DataFile file : files) {
            progress.part(file.name(), done, file.size(), total);
            done += file.size();
            action.on(file);
        }
    }

    public String digest(Progress progress) throws IOException {
        StringBuilder digests = new StringBuilder();
        forEach(progress, file -> {
            String folders = new Origin(new TreeMap<>(folderValues(file))).encode();
            digests.append(file.digest(progress) + folders + '\n');
        });
        return Digests.of(digests.toString());
    }
}
