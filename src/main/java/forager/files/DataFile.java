package forager.files;

import static java.util.Objects.requireNonNullElse;

import forager.core.home.Digests;
import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.StreamCopier;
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
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * One of the user's files: plain, gzipped, or an entry of a zip archive.
 *
 * @param name for messages
 */
public record DataFile(Path path, Optional<String> zipEntry, String name) {
    public DataFile(Path path, String name) {
        this(path, Optional.empty(), name);
    }

    /** The file, or if it is a zip archive, the files in it. */
    public static List<DataFile> in(Path path) throws IOException {
        DataFile file = new DataFile(path, String.valueOf(path.getFileName()));
        if (!file.name.toLowerCase(Locale.ROOT).endsWith(".zip")) {
            return List.of(file);
        }
        try (ZipFile zip = file.archive()) {
            Stream<String> entries = zip.stream().map(ZipEntry::getName);
            return entries.map(entry -> new DataFile(path, Optional.of(entry), entry + " in " + file.name))
                    .toList();
        } catch (ZipException e) {
            throw file.damaged(e);
        }
    }

    private ZipFile archive() throws IOException {
        return new ZipFile(path.toFile(), StandardCharsets.ISO_8859_1);
    }

    /** Without its folder or its archive. */
    public String ownName() {
        return zipEntry.orElse(String.valueOf(path.getFileName())).replaceFirst("(?s).*[/\\\\]", "");
    }

    public boolean isPacked() {
        return zipEntry.isPresent() || ownName().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    boolean isClusterOutput() {
        return FileType.CLUSTER_OUTPUT.matcher(ownName()).matches();
    }

    /** The bytes that it takes on disk. */
    public long size() {
        return zipEntry.isEmpty() ? path.toFile().length() : entry().getCompressedSize();
    }

    private ZipEntry entry() {
        try (ZipFile zip = archive()) {
            return zip.getEntry(zipEntry.orElseThrow());
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    /** Whether this is packed, and unpacks to the size of a plain file. */
    public boolean isArchiveOf(DataFile plain) throws IOException {
        if (!isPacked() || plain.isPacked()) {
            return false;
        }
        if (zipEntry.isPresent()) {
            return entry().getSize() == plain.size();
        }
        try (SeekableByteChannel gzip = Files.newByteChannel(path)) {
            // A gzip file ends with its content's size, modulo 2^32.
            ByteBuffer size = ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN);
            gzip.position(Math.max(0, gzip.size() - 4)).read(size);
            return size.getInt(0) == (int) plain.size();
        }
    }

    /** The unpacked content. A zip entry is read through {@link #unpacked}. */
    InputStream open() throws IOException {
        InputStream file = Files.newInputStream(path);
        try {
            return isPacked() ? new GZIPInputStream(file, 1 << 16) : file;
        } catch (IOException e) {
            file.close();
            throw damaged(e);
        }
    }

    /** Of the unpacked content, so that a file and its archive are the same source. */
    public String digest(Progress progress) throws IOException {
        MessageDigest digest = Digests.named("SHA-256");
        copyTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest), progress);
        return HexFormat.of().formatHex(digest.digest());
    }

    /** This file, or its content in the scratch folder. */
    public DataFile unpacked(ScratchFolder scratch, Progress progress) throws IOException {
        if (!isPacked()) {
            return this;
        }
        Path copy = Files.createTempDirectory(scratch.folder(), "unpacked")
                .resolve(ownName().replaceFirst("(?i)\\.gz$", ""));
        try (OutputStream out = Files.newOutputStream(copy)) {
            copyTo(out, progress);
        }
        return new DataFile(copy, name);
    }

    private void copyTo(OutputStream out, Progress progress) throws IOException {
        try {
            if (zipEntry.isPresent()) {
                try (ZipFile zip = archive()) {
                    ZipEntry entry = zip.getEntry(zipEntry.get());
                    CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
                    StreamCopier.copy(in, out, progress, done -> (double) done / entry.getSize());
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
                StreamCopier.copy(in, out, progress, done -> (double) file.position() / file.size());
            }
        } catch (ZipException | EOFException e) {
            throw damaged(e);
        }
    }

    Failure damaged(IOException cause) {
        String reason = requireNonNullElse(cause.getMessage(), "it ends early");
        return new FileFailure(name, name + " is damaged or cut short (" + reason + "). Download it again.", cause);
    }

    /** The same failure, which now names this file. */
    public Failure inThisFile(Failure failure) {
        if (failure instanceof FileFailure named && named.file.equals(name)) {
            return failure;
        }
        String problem = failure.getMessage();
        if (failure instanceof Ambiguity) {
            // A question about a column is worded as a sentence of its own.
            problem = Character.toLowerCase(problem.charAt(0)) + problem.substring(1);
        }
        return FileFailure.in(name, problem, failure);
    }
}
