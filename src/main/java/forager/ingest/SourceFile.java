package forager.ingest;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.job.BadRequest;
import forager.job.Copying;
import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.pack.Pack;
import forager.pack.RawTable;
import forager.script.Digests;
import forager.warehouse.Partition;
import forager.workspace.Scratch;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A raw file, plain, gzipped, or inside a zip archive, and the partition that it holds. */
public record SourceFile(RawTable table, Partition partition, Path path, Optional<String> zipEntry) {
    /** What a folder holds for a pack, and the names of the files in it that are something else. */
    public record Found(List<SourceFile> files, List<String> ignored) {}

    public static Found find(Pack pack, Path folder) throws IOException {
        if (pack.tables().isEmpty()) {
            throw new BadRequest("The pack " + pack.name() + " has no tables to load.");
        }
        List<SourceFile> files = new ArrayList<>();
        List<String> ignored = new ArrayList<>();
        try (Stream<Path> listing = Files.isRegularFile(folder) ? Stream.of(folder) : Files.list(folder)) {
            for (Path path : listing.sorted().toList()) {
                String name = String.valueOf(path.getFileName());
                boolean hidden = name.startsWith(".") || name.startsWith("_");
                List<SourceFile> inside = hidden || Files.isDirectory(path) ? List.of() : sourcesIn(pack, path);
                files.addAll(inside);
                if (inside.isEmpty() && !hidden) {
                    ignored.add(name);
                }
            }
        }
        if (files.isEmpty()) {
            throw new Failure(folder + " has no files named "
                    + pack.fileNames()
                    + (ignored.isEmpty() ? "." : ". It holds " + Quantities.some(ignored) + "."));
        }
        List<SourceFile> chosen = withoutUnpackedArchives(files);
        Batch.of(chosen).forEach(SourceFile::requireOneFormat);
        return new Found(chosen, ignored);
    }

    /** Parquet and text side by side are most likely the same rows twice. */
    private static void requireOneFormat(Batch batch) {
        Map<Boolean, SourceFile> formats = batch.files().stream()
                .collect(Collectors.toMap(SourceFile::isParquet, Function.identity(), (first, later) -> first));
        if (formats.size() > 1 && batch.table().key().isEmpty()) {
            throw new Failure(formats.values().stream().map(SourceFile::name).collect(joining(" and "))
                    + " may hold the same rows. Keep either the Parquet or the text files in the folder.");
        }
    }

    private static List<SourceFile> sourcesIn(Pack pack, Path path) throws IOException {
        String name = String.valueOf(path.getFileName());
        if (!name.toLowerCase(Locale.ROOT).endsWith(".zip")) {
            return match(pack, name.replaceFirst("(?i)\\.gz$", ""), path, Optional.empty())
                    .toList();
        }
        try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .flatMap(entry -> match(pack, entry.replaceFirst(".*[/\\\\]", ""), path, Optional.of(entry)))
                    .toList();
        } catch (ZipException e) {
            throw damaged(name, e);
        }
    }

    private static Stream<SourceFile> match(Pack pack, String name, Path path, Optional<String> entry) {
        // macOS puts a ._name beside each file in an archive.
        return pack.tables().stream()
                .filter(table -> !name.startsWith("."))
                .flatMap(table -> table.files().partitionOf(name).stream()
                        .map(value -> new SourceFile(table, value, path, entry)));
    }

    /** An archive often lies beside the file that came out of it. Any other two files for one partition are a mistake. */
    private static List<SourceFile> withoutUnpackedArchives(List<SourceFile> files) throws IOException {
        Map<String, SourceFile> chosen = new HashMap<>();
        for (SourceFile file : files.stream()
                .sorted(Comparator.comparing(SourceFile::isPacked))
                .toList()) {
            SourceFile other = chosen.putIfAbsent(file.key(), file);
            if (other != null && !(file.isPacked() && !other.isPacked() && file.hasSizeOf(other))) {
                throw new Failure(other.name() + " and " + file.name() + " both hold " + file.table.name()
                        + (" " + file.partition).stripTrailing() + ". Move one of them out of the folder.");
            }
        }
        return chosen.values().stream()
                .sorted(Comparator.comparing(SourceFile::partition).thenComparing(SourceFile::name))
                .toList();
    }

    private boolean hasSizeOf(SourceFile plain) throws IOException {
        if (zipEntry.isPresent()) {
            try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
                return zip.getEntry(zipEntry.get()).getSize() == Files.size(plain.path);
            }
        }
        try (SeekableByteChannel gzip = Files.newByteChannel(path)) {
            // A gzip file ends with its content's size, modulo 2^32.
            ByteBuffer size = ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN);
            gzip.position(Math.max(0, gzip.size() - 4)).read(size);
            return size.getInt(0) == (int) Files.size(plain.path);
        }
    }

    public String name() {
        return zipEntry.map(entry -> entry + " in ").orElse("") + path.getFileName();
    }

    private String unpackedName() {
        return zipEntry.orElse(String.valueOf(path.getFileName()))
                .replaceFirst("(?i)\\.gz$", "")
                .toLowerCase(Locale.ROOT);
    }

    boolean isParquet() {
        return unpackedName().endsWith(".parquet");
    }

    /** Two files with the same key would be each other's copy. */
    private String key() {
        return table.name() + " " + (partition.values().isEmpty() ? unpackedName() : partition);
    }

    private boolean isPacked() {
        return zipEntry.isPresent() || path.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** The bytes that it takes on disk. */
    public long size() throws IOException {
        if (zipEntry.isEmpty()) {
            return Files.size(path);
        }
        try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
            return zip.getEntry(zipEntry.get()).getCompressedSize();
        }
    }

    /** Of the unpacked content, so that a file and its archive are the same source. */
    String digest(Progress progress) throws IOException {
        MessageDigest digest = Digests.named("SHA-256");
        copyTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest), progress);
        return HexFormat.of().formatHex(digest.digest());
    }

    /** The file itself, or its content unpacked into the scratch folder. */
    Path plain(Scratch scratch, Progress progress) throws IOException {
        if (!isPacked()) {
            return path;
        }
        Path unpacked = scratch.file("unpacked.csv");
        try (OutputStream out = Files.newOutputStream(unpacked)) {
            copyTo(out, progress);
        }
        return unpacked;
    }

    private void copyTo(OutputStream out, Progress progress) throws IOException {
        try {
            if (zipEntry.isPresent()) {
                try (ZipFile zip = new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1)) {
                    ZipEntry entry = zip.getEntry(zipEntry.get());
                    CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
                    Copying.copy(in, out, progress, done -> (double) done / entry.getSize());
                    if (in.getChecksum().getValue() != entry.getCrc()) {
                        throw new ZipException("its checksum is wrong");
                    }
                }
                return;
            }
            try (FileChannel file = FileChannel.open(path);
                    InputStream in = isPacked()
                            ? new GZIPInputStream(Channels.newInputStream(file), 1 << 16)
                            : Channels.newInputStream(file)) {
                Copying.copy(in, out, progress, done -> (double) file.position() / file.size());
            }
        } catch (ZipException | EOFException e) {
            throw damaged(name(), e);
        }
    }

    private static Failure damaged(String name, IOException cause) {
        return new Failure(
                name + " is damaged or cut short (" + requireNonNullElse(cause.getMessage(), "it ends early")
                        + "). Download it again.",
                cause);
    }
}
