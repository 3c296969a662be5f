package forager.export;

import forager.job.Consent;
import forager.storage.BlobPath;
import forager.storage.BlobStore;
import java.nio.file.Path;
import java.util.Optional;

/** Where an export goes: a file, or with {@code blobs}, a file of that name in a folder of Blob Storage. */
public record Destination(Path file, Optional<Blobs> blobs) {
    /** @param consent to replace a blob that has other contents */
    public record Blobs(BlobStore store, BlobPath folder, Consent consent) {}

    public Destination {
        FileFormat.of(file);
    }

    public static Destination file(Path file) {
        return new Destination(file, Optional.empty());
    }

    String name() {
        return String.valueOf(file.getFileName());
    }

    @Override
    public String toString() {
        return blobs.map(remote -> remote.folder().resolve(name()).toString()).orElse(file.toString());
    }
}
