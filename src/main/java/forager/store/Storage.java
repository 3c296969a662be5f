package forager.store;

/** A storage entry, signed in. */
public record Storage(StorageEntry entry, ObjectStore store) {}
