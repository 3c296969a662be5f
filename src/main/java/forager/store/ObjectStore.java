package forager.store;

import forager.core.home.Digests;
import forager.core.job.Failure;
import forager.core.job.Progress;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** One account's containers and blobs, which S3 calls buckets and objects. An adapter gives the single requests; what is made of several is here. */
public interface ObjectStore {
    /** Some of a folder's entries, and where the next page starts. */
    record Page(List<Blob> entries, Optional<String> next) {}

    /** How a file compares with the checksum that the service has for a blob. */
    enum Checksum {
        MATCHES,
        DIFFERS,
        NONE
    }

    /** Empty if the credential is for one container only. */
    Optional<List<String>> containers(Progress progress);

    /** It lists that folder, which a credential for the folder alone may do. */
    boolean hasContainer(BlobPath root, Progress progress);

    void createContainerIfMissing(String container, Progress progress);

    Page list(BlobPath folder, Optional<String> from, int pageSize, Progress progress);

    /** Every blob inside a folder, at any depth. None if the container is missing. */
    List<Blob> listRecursively(BlobPath folder, Progress progress);

    Optional<Blob> find(BlobPath path, Progress progress);

    Checksum compare(Blob blob, Path file, Progress progress) throws IOException;

    /** Fails if the blob is no longer the one that was listed. */
    byte[] read(Blob blob, long offset, int length, Progress progress);

    void write(BlobPath path, String text, Progress progress);

    /** Starts to send a file through the pool, resuming an earlier attempt. It replaces no blob but the given one. */
    void upload(
            FilePair pair,
            Optional<Blob> replacing,
            int blockSize,
            TransferPool pool,
            TransferMeter meter,
            Progress progress)
            throws IOException;

    void delete(BlobPath path, Progress progress);

    /** Reads a blob from its start, a piece at a time. */
    default InputStream open(Blob blob, int pieceSize, Progress progress) {
        return new InputStream() {
            private InputStream piece = InputStream.nullInputStream();
            private long offset;

            @Override
            public int read() throws IOException {
                return current().read();
            }

            @Override
            public int read(byte[] into, int from, int length) throws IOException {
                return length == 0 ? 0 : current().read(into, from, length);
            }

            /** GZIPInputStream takes 0 for the end, even between two members. */
            @Override
            public int available() throws IOException {
                return (int) Math.min(Integer.MAX_VALUE, piece.available() + blob.size() - offset);
            }

            private InputStream current() throws IOException {
                if (piece.available() == 0 && offset < blob.size()) {
                    piece = new ByteArrayInputStream(ObjectStore.this.read(
                            blob, offset, (int) Math.min(pieceSize, blob.size() - offset), progress));
                    offset += piece.available();
                    progress.advance((double) offset / blob.size());
                }
                return piece;
            }
        };
    }

    /** The blob of this name, or else the blobs in the folder of this name. */
    default List<Blob> filesAt(BlobPath path, Progress progress) {
        List<Blob> files = anyFilesAt(path, progress);
        if (files.isEmpty()) {
            throw new Failure("There are no blobs at " + path + ".");
        }
        return files;
    }

    /** The same, but there may be none. */
    default List<Blob> anyFilesAt(BlobPath path, Progress progress) {
        Optional<Blob> single = path.name().isEmpty() || path.name().endsWith("/")
                ? Optional.empty()
                : find(path, progress).filter(blob -> !blob.folder());
        return single.map(List::of)
                .orElseGet(() -> listRecursively(path, progress).stream()
                        .filter(blob -> !blob.folder()
                                && !(blob.size() == 0 && blob.path().name().endsWith("/")))
                        .toList());
    }

    /** Compares sizes, then checksums. A blob that has none is read. */
    default boolean hasSameBytes(Blob blob, Path file, Progress progress) throws IOException {
        return blob.size() == Files.size(file)
                && switch (compare(blob, file, progress)) {
                    case MATCHES -> true;
                    case DIFFERS -> false;
                    case NONE ->
                        md5OfBytes(blob, progress).equals(HexFormat.of().formatHex(Digests.of(file, "MD5", progress)));
                };
    }

    /** Reads the whole blob. */
    default String md5OfBytes(Blob blob, Progress progress) throws IOException {
        MessageDigest digest = Digests.named("MD5");
        try (InputStream in = new DigestInputStream(open(blob, Upload.BLOCK_SIZE, progress), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Deepest first, since an account with real directories deletes only empty ones. */
    default void deleteFolder(BlobPath folder, Progress progress) {
        List<Blob> inside = new ArrayList<>(listRecursively(folder, progress));
        Collections.reverse(inside);
        for (int i = 0; i < inside.size(); i++) {
            delete(inside.get(i).path(), progress);
            progress.advance((i + 1.0) / inside.size());
        }
        deleteFolderIfEmpty(folder, progress);
    }

    default void deleteFolderIfEmpty(BlobPath folder, Progress progress) {
        BlobPath mark = new BlobPath(folder.container(), folder.name().replaceFirst("/$", ""));
        if (!mark.name().isEmpty()
                && find(mark, progress).filter(Blob::folder).isPresent()
                && listRecursively(folder, progress).isEmpty()) {
            delete(mark, progress);
        }
    }
}
