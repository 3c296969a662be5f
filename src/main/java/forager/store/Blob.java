package forager.store;

import java.time.Instant;

/** @param md5 in hexadecimal, as its writer stated it; empty if it stated none */
public record Blob(BlobPath path, long size, Instant modified, String etag, String md5, boolean folder) {}
