package forager.engine;

import forager.core.job.Failure;

/** A statement that writes was sent, and it is not known whether it took effect. */
public final class WriteOutcomeUnknownException extends Failure {
    private static final String ADVICE =
            "It may or may not have taken effect, and Forager has not sent it again. Check before you do.";

    public WriteOutcomeUnknownException(String whatHappened, Throwable cause) {
        super(whatHappened + " " + ADVICE, cause);
    }
}
