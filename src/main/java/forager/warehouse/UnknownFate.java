package forager.warehouse;

import forager.job.Failure;
import java.util.Objects;
import java.util.stream.Stream;

/** A statement that writes was sent, and it is not known whether it took effect. */
public final class UnknownFate extends Failure {
    public static final String ADVICE =
            "It may or may not have taken effect, and Forager has not sent it again. Check before you do.";

    public UnknownFate(String whatHappened, Throwable cause) {
        super(whatHappened + " " + ADVICE, cause);
    }

    public static boolean isBehind(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).anyMatch(UnknownFate.class::isInstance);
    }
}
