package forager.engine;

import forager.core.job.Failure;

/** The server could not be reached, or refused the login. Nothing was sent to it. */
public final class NotConnectedException extends Failure {
    public NotConnectedException(Failure why) {
        super(why.getMessage(), why);
    }
}
