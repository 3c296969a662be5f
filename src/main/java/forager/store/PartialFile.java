package forager.store;

import static java.util.Objects.requireNonNull;

import forager.core.home.Digests;
import forager.core.home.PendingFile;
import forager.core.job.Failure;
import forager.core.job.Progress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;

/**
 * A download in the making: a hidden file beside its target, and a list of the pieces that are safely in it. Both are
 * named for the blob's version, so pieces of two versions are never mixed.
 */
final class PartialFile {
    private final Path target;
    private final boolean replacing;
    private final Path data;
    private final Path list;
    private final Set<String> pieces = new HashSet<>();

    /** @param source the blob or folder that the whole download is of */
    PartialFile(Path target, BlobPath source, String version) throws IOException {
        this.target = target;
        this.replacing = Files.exists(target);
        String hidden = prefix(source) + shortened(String.valueOf(target.getFileName())) + "-" + shortened(version);
        this.data = target.resolveSibling(hidden + ".part");
        this.list = target.resolveSibling(hidden + ".pieces");
        Files.createDirectories(requireNonNull(target.getParent()));
        if (Files.exists(list) && Files.exists(data)) {
            pieces.addAll(Files.readAllLines(list, StandardCharsets.ISO_8859_1));
        } else {
            discard();
            Files.createFile(data);
            Files.createFile(list);
        }
    }

    private static String prefix(BlobPath source) {
        return ".forager-" + shortened(source.toString()) + "-";
    }

    private static String shortened(String text) {
        return Digests.of(text).substring(0, 16);
    }

    /** Removes from one folder, but not those inside it, whatever downloads of this source have left. */
    static void discardAll(Path folder, BlobPath source) throws IOException {
        try (DirectoryStream<Path> partial = Files.newDirectoryStream(folder, prefix(source) + "*")) {
            for (Path file : partial) {
                Files.deleteIfExists(file);
            }
        }
    }

    /** In brackets, so that a line cut short by a crash names no piece. */
    private static String entry(long offset) {
        return "[" + offset + "]";
    }

    boolean has(long offset) {
        return pieces.contains(entry(offset));
    }

    void write(long offset, byte[] bytes) {
        try (FileChannel file = FileChannel.open(data, StandardOpenOption.WRITE)) {
            ByteBuffer buffer = ByteBuffer.wrap(bytes);
            while (buffer.hasRemaining()) {
                file.write(buffer, offset + buffer.position());
            }
            file.force(false);
            Files.writeString(list, entry(offset) + "\n", StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives the file its name, if it has the blob's size and any checksum that the blob has. */
    void finish(Blob blob, ObjectStore store) {
        try {
            if (Files.size(data) != blob.size()
                    || store.compare(blob, data, new Progress()) == ObjectStore.Checksum.DIFFERS) {
                discard();
                throw new Failure(
                        "What arrived of " + blob.path()
                                + " does not match its MD5, so it was not kept. If that happens again, the blob's MD5 is wrong.");
            }
            if (!replacing && Files.exists(target)) {
                throw new Failure(target + " appeared during the download, and is left as it is.");
            }
            PendingFile.replace(target, data);
            Files.delete(list);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void discard() throws IOException {
        Files.deleteIfExists(list);
        Files.deleteIfExists(data);
    }
}
