package forager.store;

import forager.store.azure.AzureBlobStore;

/** A storage entry, signed in. */
public record Storage(StorageEntry entry, AzureBlobStore store) {}
