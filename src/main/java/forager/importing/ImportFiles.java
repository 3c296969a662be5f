package forager.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.ingest.TextFiles;
import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.script.Digests;
import forager.warehouse.Origin;
import forager.warehouse.Partition;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The files that some paths stand for. They are all of one format.
 *
 * @param ignored the names of files in the folders that are of no format that Forager reads
 */
record ImportFiles(Format format, List<Part> parts, List<String> ignored) {
    private static final int MOST = 10_000;
    private static final Pattern KEY_AND_VALUE = Pattern.compile("([^=]+)=(.*)");

    enum Format {
        CSV("(csv|tsv|tab|txt|psv)(\\.gz)?"),
        JSON("(json|jsonl|ndjson)(\\.gz)?"),
        PARQUET("parquet|parq|pq"),
        XLSX("xlsx|xlsm");

        private final String extensions;

        Format(String extensions) {
            this.extensions = extensions;
        }

        static Optional<Format> of(Path file) {
            return Arrays.stream(values())
                    .filter(format -> file.toString().matches("(?is).*\\.(" + format.extensions + ")"))
                    .findFirst();
        }
    }

    /** @param folderValues from folders named as Hive names partitions, such as {@code year=2013}; empty for NULL */
    record Part(Path path, String name, Map<String, String> folderValues) {
        boolean isGzipped() {
            return name.toLowerCase(Locale.ROOT).endsWith(".gz");
        }
    }

    static ImportFiles find(List<Path> paths) throws IOException {
        Map<Path, Part> parts = new LinkedHashMap<>();
        List<String> ignored = new ArrayList<>();
        for (Path path : paths) {
            boolean folder = Files.isDirectory(path);
            for (Path file : folder ? filesIn(path) : List.of(path)) {
                Path name = folder ? path.relativize(file) : requireNonNull(file.getFileName());
                Path real = file.toRealPath();
                if (Format.of(file).isPresent()) {
                    parts.putIfAbsent(real, new Part(file.toAbsolutePath(), name.toString(), folderValues(name)));
                } else if (!folder) {
                    throw new Failure("Cannot tell what " + name
                            + " is. Forager imports files that end in .csv, .tsv, .txt, .jsonl, .json,"
                            + " .parquet or .xlsx, and text files that are gzipped.");
                } else if (!name.toString().equals("MLTable")) {
                    ignored.add(name.toString());
                }
            }
        }
        parts.forEach((file, archive) -> {
            Part unpacked = parts.get(Path.of(file.toString().replaceFirst("(?i)\\.gz$", "")));
            if (unpacked != null && !unpacked.equals(archive)) {
                throw new Failure(unpacked.name() + " and " + archive.name()
                        + " may hold the same rows. Name one of them, or move the other out of the folder.");
            }
        });
        Map<Format, List<Part>> formats = parts.values().stream()
                .collect(Collectors.groupingBy(
                        part -> Format.of(part.path()).orElseThrow(), TreeMap::new, Collectors.toList()));
        if (formats.size() != 1) {
            throw new Failure(
                    formats.isEmpty()
                            ? "There is no CSV, JSON Lines, Parquet or XLSX file in "
                                    + Quantities.some(
                                            paths.stream().map(Path::toString).toList()) + "."
                            : "The files are of different kinds, such as "
                                    + formats.values().stream()
                                            .map(some -> some.get(0).name())
                                            .collect(joining(" and "))
                                    + ". Name those of one kind.");
        }
        return new ImportFiles(formats.keySet().iterator().next(), List.copyOf(parts.values()), ignored);
    }

    /** As Hive does, this passes over names that start with _ or a dot, such as _SUCCESS. So it does over Excel's lock files. */
    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> walked = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = walked.filter(Files::isRegularFile)
                    .filter(file -> StreamSupport.stream(folder.relativize(file).spliterator(), false)
                            .noneMatch(name -> name.toString().matches("(?s)(\\.|~\\$).*|_[^=]*")))
                    .limit(MOST + 1)
                    .sorted()
                    .toList();
            if (files.size() > MOST) {
                throw new Failure(folder + " holds more than " + Quantities.count(MOST, "file")
                        + ", the most that one import takes.");
            }
            return files;
        }
    }

    private static Map<String, String> folderValues(Path relative) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int i = 0; i < relative.getNameCount() - 1; i++) {
            Matcher folder = KEY_AND_VALUE.matcher(relative.getName(i).toString());
            if (folder.matches()) {
                values.put(
                        TextFiles.columnName(folder.group(1)),
                        URLDecoder.decode(
                                folder.group(2)
                                        .replace(Partition.DEFAULT_NAME, "")
                                        .replaceAll("%(?!\\p{XDigit}{2})", "%25")
                                        .replace("+", "%2B"),
                                UTF_8));
            }
        }
        return values;
    }

    long bytes() throws IOException {
        long total = 0;
        for (Part part : parts) {
            total += Files.size(part.path());
        }
        return total;
    }

    /** Changes when any of the files is written to. */
    String version() throws IOException {
        return Digests.version(parts.stream().map(Part::path).toList());
    }

    String digest(Progress progress) throws IOException {
        StringBuilder digests = new StringBuilder();
        long total = bytes();
        long done = 0;
        for (Part part : parts) {
            long size = Files.size(part.path());
            progress.part(part.name(), done, size, total);
            digests.append(HexFormat.of().formatHex(Digests.of(part.path(), "SHA-256", progress)))
                    .append(new Origin(new TreeMap<>(part.folderValues())).encode())
                    .append('\n');
            done += size;
        }
        return Digests.of(digests.toString());
    }
}
