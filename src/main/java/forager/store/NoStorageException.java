package forager.store;

import forager.core.job.Failure;

/** Nobody has chosen a storage entry for this connection. */
public final class NoStorageException extends Failure {
    public NoStorageException(String message) {
        super(message);
    }
}
