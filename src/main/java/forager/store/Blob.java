package forager.store;

import forager.core.job.Failure;
import java.time.Instant;

/** @param md5 in hexadecimal, as its writer stated it; empty if it stated none */
public record Blob(BlobPath path, long size, Instant modified, String etag, String md5, boolean folder) {
    public Failure changedWhileRead(Failure cause) {
        return new Failure(path + " changed while it was being read. Try again.", cause);
    }
}
