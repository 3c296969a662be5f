package forager.core.job;

/** What was asked for makes no sense, so nothing was tried. The command line exits with 2. */
public final class BadRequest extends Failure {
    public BadRequest(String message) {
        super(message);
    }
}
