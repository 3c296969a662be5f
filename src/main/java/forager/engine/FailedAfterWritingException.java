package forager.engine;

import forager.core.job.Failure;

/** A statement failed in one of its last steps, when its rows may have been written already. */
public final class FailedAfterWritingException extends Failure {
    public FailedAfterWritingException(String message, Throwable cause) {
        super(message, cause);
    }
}
