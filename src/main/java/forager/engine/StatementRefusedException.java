package forager.engine;

import forager.core.job.Failure;

/** The server answered a statement with an error. The session goes on. */
public final class StatementRefusedException extends Failure {
    public enum Reason {
        /** Strict mode wants a filter on a partition column. */
        NO_PARTITION_FILTER,
        /** Strict mode wants a LIMIT after ORDER BY. */
        NO_LIMIT,
        OTHER
    }

    private final Reason reason;

    public StatementRefusedException(Reason reason, String message, Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
