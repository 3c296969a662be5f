package forager.warehouse;

import forager.job.Failure;

/** A statement failed in one of its last steps, when its rows may have been written already. */
public final class FailedAfterWriting extends Failure {
    public FailedAfterWriting(String message, Throwable cause) {
        super(message, cause);
    }
}
