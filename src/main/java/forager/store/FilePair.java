package forager.store;

import java.nio.file.Path;

/** The two ends of one file's transfer. */
public record FilePair(Path file, BlobPath blob) {}
