package forager.engine;

import forager.core.job.Failure;

/** The server answered a statement with an error. The session can still be used. */
public sealed class StatementRefusedException extends Failure permits MissingColumnException {
    public enum Reason {
        /** Strict mode wants a filter on a partition column. */
        NO_PARTITION_FILTER,
        /** Strict mode wants a LIMIT after ORDER BY. */
        NO_LIMIT,
        /** The server forbids TRANSFORM or ADD FILE. */
        SCRIPTS_FORBIDDEN,
        /** A node could not start the program of a TRANSFORM. */
        SCRIPT_NOT_STARTED,
        /** A task failed, and the server does not say why. */
        UNEXPLAINED_TASK_FAILURE,
        /** The server's authorization forbids it. The message names the right. */
        MISSING_RIGHT,
        OUT_OF_MEMORY,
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
