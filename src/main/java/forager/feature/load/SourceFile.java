package forager.feature.load;

import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.engine.Partition;
import forager.feature.pack.Pack;
import forager.feature.pack.RawTable;
import forager.files.DataFile;
import forager.files.FileSet;
import forager.files.FileType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A raw file, and the partition that it holds. */
public record SourceFile(RawTable table, Partition partition, DataFile file) {
    /** What a folder holds for a pack, and the names of the files in it that are something else. */
    public record Found(List<SourceFile> files, List<String> ignored) {}

    public static Found find(Pack pack, Path folder) throws IOException {
        if (pack.tables().isEmpty()) {
            throw new BadRequest("The pack " + pack.name() + " has no tables to load.");
        }
        List<SourceFile> files = new ArrayList<>();
        List<Path> paths;
        try (Stream<Path> listing = Files.isRegularFile(folder) ? Stream.of(folder) : Files.list(folder)) {
            paths = listing.filter(path -> !FileSet.isHidden(String.valueOf(path.getFileName())))
                    .sorted()
                    .toList();
        }
        for (Path path : paths) {
            for (DataFile file : Files.isDirectory(path) ? List.<DataFile>of() : DataFile.in(path)) {
                files.addAll(match(pack, file));
            }
        }
        // A workbook beside the files of its partition was most likely made from them.
        Set<String> withOthers = files.stream()
                .filter(each -> each.type() != FileType.WORKBOOK)
                .map(SourceFile::slot)
                .collect(Collectors.toSet());
        files.removeIf(each -> each.type() == FileType.WORKBOOK && withOthers.contains(each.slot()));
        Set<Path> used = files.stream().map(each -> each.file.path()).collect(Collectors.toSet());
        List<String> ignored = paths.stream()
                .filter(path -> !used.contains(path))
                .map(path -> String.valueOf(path.getFileName()))
                .toList();
        if (files.isEmpty()) {
            throw new Failure(folder + " has no files named " + pack.fileNames()
                    + (ignored.isEmpty() ? "." : ". It holds " + Quantities.some(ignored) + "."));
        }
        return new Found(withoutCopies(files), ignored);
    }

    /** A workbook stands for the CSV file of its name. macOS puts a ._name beside each file in an archive. */
    private static List<SourceFile> match(Pack pack, DataFile file) {
        String name = file.ownName().replaceFirst("(?i)\\.gz$", "");
        List<SourceFile> found = new ArrayList<>();
        String asCsv = name.replaceFirst("(?i)\\.xls[xm]?$", ".csv");
        for (RawTable table : pack.tables()) {
            Optional<Partition> partition = name.startsWith(".")
                    ? Optional.empty()
                    : table.files().partitionOf(name).or(() -> table.files().partitionOf(asCsv));
            partition.ifPresent(own -> found.add(new SourceFile(table, own, file)));
        }
        return found;
    }

    /** An archive often lies beside the file that came out of it. Any other two files for one partition are a mistake. */
    private static List<SourceFile> withoutCopies(List<SourceFile> files) throws IOException {
        Map<String, SourceFile> chosen = new HashMap<>();
        Map<String, SourceFile> firstInSlot = new HashMap<>();
        for (SourceFile each : files.stream()
                .sorted(Comparator.comparing(source -> source.file.isPacked()))
                .toList()) {
            String unpackedName = each.file.ownName().toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
            String ownName = each.file.zipEntry().orElse(unpackedName).toLowerCase(Locale.ROOT);
            SourceFile other =
                    chosen.putIfAbsent(each.slot() + (each.partition.values().isEmpty() ? ownName : ""), each);
            if (other != null && !each.file.isArchiveOf(other.file)) {
                throw new Failure(other.file.name() + " and " + each.file.name() + " both hold " + each.slot()
                        + ". Move one of them out of the folder.");
            }
            SourceFile first = firstInSlot.computeIfAbsent(each.slot(), slot -> each);
            if (first.type() != each.type() && each.table.key().isEmpty()) {
                throw new Failure(first.file.name() + " and " + each.file.name()
                        + " may hold the same rows. Keep either the Parquet or the text files in the folder.");
            }
        }
        return chosen.values().stream()
                .sorted(Comparator.comparing(SourceFile::partition).thenComparing(each -> each.file.name()))
                .toList();
    }

    private String slot() {
        return (table.name() + " " + partition).strip();
    }

    private FileType type() {
        return typeOf(file);
    }

    /** A pack may give its text files any extension. */
    static FileType typeOf(DataFile file) {
        return FileType.byName(file).filter(type -> type != FileType.JSON).orElse(FileType.CSV);
    }
}
