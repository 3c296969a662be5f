package forager.storage;

/** A storage entry, signed in. */
public record Storage(StorageEntry entry, BlobStore store) {}
