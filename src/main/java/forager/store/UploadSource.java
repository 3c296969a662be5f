package forager.store;

import forager.core.home.Digests;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file of one upload, read in pieces. It fails if the file changes meanwhile. */
public record UploadSource(Path file, BlobPath target, long size, String version) {
    public static UploadSource of(FilePair pair) throws IOException {
        return new UploadSource(pair.file(), pair.blob(), Files.size(pair.file()), Digests.version(pair.file()));
    }

    /** The preferred size, or as much larger as it takes to stay within a service's number of pieces. */
    public int pieceSize(int preferred, int maxPieces) {
        long needed = Math.max(preferred, (size + maxPieces - 1) / maxPieces);
        if (needed > TransferPool.BYTES_IN_FLIGHT) {
            throw new Failure(
                    file + " is larger than the " + Quantities.bytes((long) maxPieces * TransferPool.BYTES_IN_FLIGHT)
                            + " that Forager can upload there as one file.");
        }
        return (int) needed;
    }

    public int pieces(int pieceSize) {
        return (int) ((size + pieceSize - 1) / pieceSize);
    }

    /** @param index counted from 0 */
    public int lengthOf(int index, int pieceSize) {
        return (int) Math.min(pieceSize, size - (long) index * pieceSize);
    }

    public byte[] read(int index, int pieceSize) throws IOException {
        byte[] bytes = new byte[lengthOf(index, pieceSize)];
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek((long) index * pieceSize);
            in.readFully(bytes);
            return bytes;
        } catch (EOFException shortened) {
            throw changed();
        }
    }

    public void checkUnchanged() throws IOException {
        if (!Digests.version(file).equals(version)) {
            throw changed();
        }
    }

    private Failure changed() {
        return new Failure(file + " changed during the upload, so " + target + " was not written. Upload it again.");
    }

    /** @param cause the service's refusal of a write that depends on what was there */
    public Failure overtaken(@Nullable Failure cause) {
        return new Failure(
                "Someone else wrote or locked " + target + " during the upload. It is left as they had it.", cause);
    }
}
